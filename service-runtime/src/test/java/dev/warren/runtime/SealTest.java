package dev.warren.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SealTest {
  private static final String OLD = "o".repeat(32);
  private static final String NEW = "n".repeat(32);

  private final Seal seal = new Seal(OLD);

  @Property(seed = "3", tries = 200)
  void itOpensOnlyUnderTheSameTerms(@ForAll String secret, @ForAll String terms) {
    String sealed = seal.seal(secret, terms);
    assertThat(seal.open(sealed, terms)).contains(secret);
    assertThat(seal.open(sealed, terms + "x")).isEmpty();
    assertThat(seal.seal(secret, terms)).isNotEqualTo(sealed);
  }

  @Test
  void noChangedOrShortenedTextOpens() {
    byte[] sealed = Base64.getDecoder().decode(seal.seal("link", "terms"));
    for (int at = 0; at < sealed.length; at++) {
      byte[] changed = sealed.clone();
      changed[at] ^= 1;
      for (byte[] bytes : List.of(changed, Arrays.copyOf(sealed, at))) {
        assertThat(seal.open(Base64.getEncoder().encodeToString(bytes), "terms")).isEmpty();
      }
    }
    assertThat(seal.open("not Base64!", "terms")).isEmpty();
  }

  @Test
  void theFirstKeySealsAndEveryKeyOpens() {
    var rotating = new Seal(NEW + ", " + OLD);
    assertThat(rotating.open(seal.seal("link", "terms"), "terms")).contains("link");
    assertThat(new Seal(NEW).open(rotating.seal("link", "terms"), "terms")).contains("link");
    assertThat(seal.open(rotating.seal("link", "terms"), "terms")).isEmpty();
  }

  @Test
  void aShortKeyIsRefusedWithoutBeingQuoted() {
    assertThatThrownBy(() -> new Seal(OLD + ",hunter2"))
        .hasMessageContaining("WARREN_RESET_KEY")
        .hasMessageNotContaining("hunter2");
  }
}
