package dev.warren.order.stock;

import java.util.List;
import java.util.Map;

/**
 * What one order got from the stock: all of its tracked SKUs, or nothing because some are short.
 */
public record Claim(Map<String, Long> reserved, List<String> shortSkus) {}
