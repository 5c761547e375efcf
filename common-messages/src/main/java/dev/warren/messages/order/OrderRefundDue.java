package dev.warren.messages.order;

import dev.warren.messages.Event;
import dev.warren.messages.value.Amount;
import java.util.UUID;

/**
 * More is to be paid back than before.
 *
 * @param refundDue all that is due at this version, not the increase
 */
@Event("order.refund-due")
public record OrderRefundDue(UUID orderId, int version, Amount refundDue, OrderDetails order) {}
