package dev.warren.order.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.messages.order.NewOrder;
import dev.warren.runtime.http.Idempotency;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class IdempotencyTest {
  private static Idempotency of(String key, String fields, String price) {
    NewOrder order = PricingTest.order("GBP", fields, price);
    return Idempotency.of(key, order.withTotal(Pricing.totalOf(order)));
  }

  @Test
  void theSameContentMayBeSpelledDifferently() {
    assertThat(of("\"k\"", "'metadata': {'a': 1, 'b': 2}, 'tax': null,", "2.5"))
        .isEqualTo(of("k", "'metadata': {'b': 2, 'a': 1},", "'2.50'"));
  }

  @Test
  void otherContentHasAnotherFingerprint() {
    assertThat(of("k", "", "2.5"))
        .isNotEqualTo(of("k", "", "2.5001"))
        .isNotEqualTo(of("k", "'hold': true,", "2.5"));
  }

  /** Fingerprints are stored. If this form changes, retries across an upgrade are refused. */
  @Test
  void theFingerprintIsTheHashOfAFixedForm() throws NoSuchAlgorithmException {
    String form =
        """
        {"currency":"GBP","customer":{"email":"ada@example.com"},\
        "lines":[{"quantity":1,"sku":"A","unitPrice":"2.5"}],"paymentTerms":"invoice","total":"2.5"}\
        """;
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(form.getBytes(UTF_8));

    assertThat(of("k", "", "2.50").fingerprint())
        .isEqualTo(Base64.getEncoder().encodeToString(hash));
  }
}
