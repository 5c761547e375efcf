package dev.warren.messages.order;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;

/** So many of one of an order's lines, which count from 1. */
public record LineQuantity(@Min(1) int line, @Min(1) @Max(1_000_000) int quantity) {}
