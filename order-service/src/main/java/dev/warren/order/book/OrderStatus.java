package dev.warren.order.book;

/** Where an order stands. */
public enum OrderStatus {
  /** Stored, and waiting for the shop to release it. */
  HELD,
  /** Waiting for the stock decision. */
  PLACED,
  AWAITING_PAYMENT,
  CONFIRMED,
  PARTLY_SHIPPED,
  SHIPPED,
  REJECTED,
  CANCELLED;

  /** Whether what has not shipped is reserved. */
  public boolean holdsStock() {
    return this == AWAITING_PAYMENT || this == CONFIRMED || this == PARTLY_SHIPPED;
  }

  /** Whether what has not shipped is not going to be. */
  public boolean isCalledOff() {
    return this == REJECTED || this == CANCELLED;
  }
}
