package dev.warren.messages.value;

import com.sanctionco.jmail.EmailValidator;
import com.sanctionco.jmail.JMail;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks {@link MailAddress}. */
public final class MailAddressRule implements ConstraintValidator<MailAddress, String> {
  private static final int MAX_LENGTH = 254;
  private static final EmailValidator DELIVERABLE = JMail.strictValidator();
  // The RFCs allow folding, quoting, comments and names; in a checkout they are slips.
  private static final Pattern NOT_BARE = Pattern.compile("[\\p{Z}\\p{C}\"()<>]");

  // The JDK would encode straße.de as strasse.de, which has another owner.
  private static final Pattern CHANGED_BY_PUNYCODE = Pattern.compile("@.*[ßẞς]");

  public static boolean accepts(String address) {
    return address.length() <= MAX_LENGTH
        && !NOT_BARE.matcher(address).find()
        && !CHANGED_BY_PUNYCODE.matcher(address).find()
        && DELIVERABLE.isValid(address);
  }

  @Override
  public boolean isValid(@Nullable String address, ConstraintValidatorContext context) {
    return address == null || accepts(address);
  }
}
