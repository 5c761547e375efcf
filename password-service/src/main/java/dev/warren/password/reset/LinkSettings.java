package dev.warren.password.reset;

import dev.warren.password.store.WebAddresses;
import java.net.URI;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * What a mailed link looks like. No part of it ever comes from a request.
 *
 * @param publicUrl where customers reach this service's pages
 */
@ConfigurationProperties("warren")
record LinkSettings(
    String publicUrl,
    @DefaultValue("30m") @DurationUnit(ChronoUnit.MINUTES) Duration resetLinkLifetime) {

  LinkSettings {
    URI url = WebAddresses.parse("WARREN_PUBLIC_URL", publicUrl);
    if (url.getRawQuery() != null || url.getRawFragment() != null) {
      throw new IllegalArgumentException("WARREN_PUBLIC_URL must have no ? or # part");
    }
    if (resetLinkLifetime.toSeconds() < 1 || resetLinkLifetime.toMinutes() > 120) {
      throw new IllegalArgumentException("WARREN_RESET_LINK_LIFETIME must be from 1s to 2h");
    }
    publicUrl = url.toASCIIString().replaceFirst("/+$", "");
  }

  /** Browsers send no fragment, so the token reaches no access log and no Referer header. */
  String linkTo(Token token) {
    return publicUrl + "/reset#token=" + token.text();
  }
}
