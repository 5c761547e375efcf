package dev.warren.notification.compose;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How mails are worded.
 *
 * @param templates a folder whose files are added to the built-in ones, or replace them
 * @param locale for customers whose own is unknown or has no translation
 */
@ConfigurationProperties("mail")
record TemplateSettings(@DefaultValue("") String templates, @DefaultValue("en-GB") String locale) {
  TemplateSettings {
    if (Locales.parse(locale).isEmpty()) {
      throw new IllegalArgumentException("MAIL_LOCALE must be a locale such as en-GB or de");
    }
  }
}
