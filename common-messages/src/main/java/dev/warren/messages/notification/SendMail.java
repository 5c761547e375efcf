package dev.warren.messages.notification;

import dev.warren.messages.Command;
import java.util.UUID;

/** Send a mail whose record exists, and whose time has come. */
@Command("mail.send")
public record SendMail(UUID notificationId) {}
