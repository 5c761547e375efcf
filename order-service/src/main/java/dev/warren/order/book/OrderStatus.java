package dev.warren.order.book;

/** Where an order stands. */
public enum OrderStatus {
  /** Stored, and waiting for the shop to release it. */
  HELD,
  /** Waiting for the stock decision. */
  PLACED,
  CONFIRMED,
  REJECTED
}
