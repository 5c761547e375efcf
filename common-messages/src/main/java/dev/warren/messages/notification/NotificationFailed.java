package dev.warren.messages.notification;

import dev.warren.messages.Event;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Warren has given up on a mail. Its record holds the mail server's replies. */
@Event("notification.failed")
public record NotificationFailed(UUID notificationId, @Nullable UUID orderId, String template) {}
