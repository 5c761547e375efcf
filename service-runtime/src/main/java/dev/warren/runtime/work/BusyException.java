package dev.warren.runtime.work;

/** Work was turned away through no fault of its own, and may be offered again. */
public final class BusyException extends RuntimeException {
  public BusyException(String cause) {
    super(cause, null, false, false);
  }
}
