package dev.warren.notification.compose;

import java.util.List;

/**
 * A finished MIME message, in pieces that were not worth joining, and the address that it is handed
 * over for.
 */
public record Letter(String recipient, List<byte[]> mime) {
  public int size() {
    return mime.stream().mapToInt(piece -> piece.length).sum();
  }
}
