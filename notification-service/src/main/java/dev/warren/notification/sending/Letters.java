package dev.warren.notification.sending;

import static java.util.Objects.requireNonNull;

import dev.warren.notification.compose.Composer;
import dev.warren.notification.compose.Letter;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The letters of one batch. Composed in runs they cost a quarter less than one by one, because the
 * processor's caches do not survive a wait for the mail server.
 */
final class Letters {
  private static final int BYTES_IN_A_RUN = 40_000;

  private final Composer composer;
  private final Iterator<Claim> upcoming;
  private final Map<Claim, Supplier<Letter>> composed = new HashMap<>();

  Letters(Composer composer, List<Claim> batch) {
    this.composer = composer;
    this.upcoming =
        batch.stream().filter(claim -> claim.id().isPresent() && !claim.isSuppressed()).iterator();
  }

  /**
   * The letter of a claim that was granted and is not suppressed, once. It throws whatever its
   * composing threw.
   */
  Letter take(Claim claim) {
    while (!composed.containsKey(claim) && upcoming.hasNext()) {
      composeRun();
    }
    return requireNonNull(composed.remove(claim)).get();
  }

  private void composeRun() {
    for (int bytes = 0; bytes < BYTES_IN_A_RUN && upcoming.hasNext(); ) {
      Claim claim = upcoming.next();
      Mail mail = claim.mail();
      try {
        Letter letter =
            composer.compose(
                claim.id().orElseThrow(),
                mail.draft(),
                claim.subject(),
                mail.cause().correlation().traceparent());
        bytes += letter.size();
        composed.put(claim, () -> letter);
      } catch (RuntimeException e) {
        composed.put(
            claim,
            () -> {
              throw e;
            });
      }
    }
  }
}
