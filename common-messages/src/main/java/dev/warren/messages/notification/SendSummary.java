package dev.warren.messages.notification;

import dev.warren.messages.Command;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;

/**
 * Mail the operator these figures on orders, with those on mail and webhooks added.
 *
 * @param placed the orders that came in the period, by their status now
 * @param sales the totals of those of them that are confirmed or shipped, by currency
 * @param undecided orders of any age that have waited for their stock decision for over a minute
 * @param refundsDue orders of any age on which money is to be paid back
 * @param shortSkus SKUs of which more is reserved than is on hand
 */
@Command("mail.send-summary")
public record SendSummary(
    UUID summaryId,
    String to,
    Instant from,
    Instant until,
    Map<String, Long> placed,
    Map<String, String> sales,
    long undecided,
    long refundsDue,
    long shortSkus) {}
