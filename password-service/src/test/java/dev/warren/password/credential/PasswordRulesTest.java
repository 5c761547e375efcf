package dev.warren.password.credential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.runtime.http.Problem;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordRulesTest {
  private static final String EMAIL = "ada.lovelace-byron@analytical-engines.example";
  private static final PasswordSettings SETTINGS = new PasswordSettings(15, 1);
  private static final PasswordRules RULES = new PasswordRules(SETTINGS, new Hashing(SETTINGS));

  @Property(seed = "3", tries = 150)
  void onlyLengthCountsInAnyScript(
      @ForAll @IntRange(min = 1, max = 270) int length,
      @ForAll("alphabets") int first,
      @ForAll Random random) {
    String password = new String(random.ints(length, first, first + 26).toArray(), 0, length);
    assertThat(objectionTo(password).isEmpty()).isEqualTo(length >= 15 && length <= 256);
  }

  @Provide
  Arbitrary<Integer> alphabets() {
    return Arbitraries.of((int) 'a', (int) 'A', (int) 'а', (int) '兎', 0x1F400);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "correct horse battery",
        "lantern fox umbrella",
        "841736250918374",
        "new-password-for-2027"
      })
  void needsNoMixOfCharacters(String password) {
    assertThat(objectionTo(password)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "passwordpassword",
        "123456789012345",
        "qwertyuiopasdfgh",
        "aaaaaaaaaaaaaaa",
        "Ada.Lovelace-Byron1",
        EMAIL,
        "                                        "
      })
  void refusesTheFirstGuesses(String password) {
    assertThat(objectionTo(password)).contains("too easy to guess");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, '\n', '\r', 0xD83D})
  void refusesWhatAHashOrAFormWouldChange(int character) {
    assertThat(objectionTo("lantern fox" + (char) character + "umbrella"))
        .contains("must not contain");
  }

  @Test
  void anAccentTypedApartDoesNotLengthenAPassword() {
    assertThat(objectionTo("fox cafe\u0301 lamps")).contains("at least 15");
  }

  private static String objectionTo(String password) {
    try {
      RULES.check(password, EMAIL);
      return "";
    } catch (Problem refusal) {
      return refusal.getBody().getDetail();
    }
  }
}
