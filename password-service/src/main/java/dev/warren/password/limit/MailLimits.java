package dev.warren.password.limit;

import dev.warren.runtime.Dependency;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** The limits on reset mail. Callers take the address's allowance first, which orders the locks. */
@Component
public class MailLimits {
  private static final String ALL = "mail";

  private final Allowances allowances;
  private final LimitSettings settings;
  private final Dependency cap = new Dependency("allowance of reset mail", this::requireRoom);

  MailLimits(Allowances allowances, LimitSettings settings) {
    this.allowances = allowances;
    this.settings = settings;
  }

  public boolean takeForAddress(String address) {
    return allowances.take("mail to " + address, settings.mailsPerAddress());
  }

  public boolean takeFromCap() {
    return allowances.take(ALL, settings.mailsInAll());
  }

  /** Counts as down while it is spent, so that requests wait in their queue and health says why. */
  @Bean("resetMailCap")
  public Dependency cap() {
    return cap;
  }

  private void requireRoom() {
    if (!allowances.waitFor(ALL, settings.mailsInAll()).isZero()) {
      throw new IllegalStateException("RESET_MAILS_IN_ALL is reached");
    }
  }
}
