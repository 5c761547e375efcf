package dev.warren.password.credential;

import com.nulabinc.zxcvbn.Zxcvbn;
import dev.warren.messages.value.TextRule;
import dev.warren.runtime.http.Problem;
import java.text.Normalizer;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** NIST SP 800-63B: long enough, not among the first guesses, and no rule on what it is made of. */
@Component
public class PasswordRules {
  private static final int MAX_LENGTH = 256;
  private static final double MIN_GUESSES = 1e6;
  // The estimate's cost grows steeply with length, and with each symbol that could stand for a
  // letter. Guessing lists hold few entries beyond these.
  private static final int LONGEST_ESTIMATED = 32;
  private static final int MOST_SYMBOLS_ESTIMATED = 3;
  private static final String LETTER_LIKE = "@({[<!|$+%";

  private final Zxcvbn estimator = new Zxcvbn();
  private final int minLength;
  private final Hashing hashing;

  PasswordRules(PasswordSettings settings, Hashing hashing) {
    this.minLength = settings.minLength();
    this.hashing = hashing;
  }

  /** The form in which é is the same whether it was typed as one code point or as two. */
  public static String composed(String password) {
    return Normalizer.normalize(password, Normalizer.Form.NFC);
  }

  /** The 422 for a password, whose objection continues the word "password". */
  public static Problem refusal(String objection) {
    return Problem.of(HttpStatus.UNPROCESSABLE_CONTENT, "password", objection);
  }

  public int minLength() {
    return minLength;
  }

  /** Throws a 422 unless the owner of the address may have this password. */
  public void check(String password, String email) {
    // No sign-in form can take these, and hashing would cut or change some of them.
    if (!TextRule.isOneLine(password)) {
      throw refusal("must not contain a line break, a control character or broken Unicode");
    }
    String composed = composed(password);
    int length = composed.codePointCount(0, composed.length());
    if (length < minLength) {
      throw refusal("must have at least " + minLength + " characters");
    }
    if (length > MAX_LENGTH) {
      throw refusal("must have at most " + MAX_LENGTH + " characters");
    }
    if (password.isBlank()
        || password.strip().equalsIgnoreCase(email)
        || (length <= LONGEST_ESTIMATED
            && hasFewSymbols(composed)
            && isEasilyGuessed(composed, email))) {
      throw refusal("is too easy to guess. Try a few words that do not belong together");
    }
  }

  private static boolean hasFewSymbols(String password) {
    return password.chars().filter(unit -> LETTER_LIKE.indexOf(unit) >= 0).distinct().count()
        <= MOST_SYMBOLS_ESTIMATED;
  }

  private boolean isEasilyGuessed(String password, String email) {
    var known = List.of(email, email.substring(0, Math.max(0, email.indexOf('@'))));
    return hashing.run(() -> estimator.measure(password, known).getGuesses()) < MIN_GUESSES;
  }
}
