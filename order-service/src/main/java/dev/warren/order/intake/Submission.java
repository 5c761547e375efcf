package dev.warren.order.intake;

import dev.warren.messages.order.NewOrder;
import dev.warren.messages.order.OrderDetails;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.http.Idempotency;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An order as it arrives, not yet read or checked.
 *
 * @param order reads it, or throws its problem
 */
record Submission(
    Supplier<NewOrder> order,
    Function<OrderDetails, @Nullable Idempotency> idempotency,
    Correlation correlation) {}
