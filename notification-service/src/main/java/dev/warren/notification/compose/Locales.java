package dev.warren.notification.compose;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads locales from text that customers' browsers may have written. */
final class Locales {
  // A fixed set, because templates and formats are cached for each locale.
  private static final Set<String> LANGUAGES = Set.of(Locale.getISOLanguages());
  private static final Set<String> COUNTRIES = Set.of(Locale.getISOCountries());

  private Locales() {}

  /** The language and country of {@code de-AT}, {@code de_AT.UTF-8} or {@code DE}. */
  static Optional<Locale> parse(@Nullable String text) {
    if (text == null) {
      return Optional.empty();
    }
    Locale written = Locale.forLanguageTag(text.strip().split("[.,;@]", 2)[0].replace('_', '-'));
    String country = COUNTRIES.contains(written.getCountry()) ? written.getCountry() : "";
    return LANGUAGES.contains(written.getLanguage())
        ? Optional.of(
            new Locale.Builder().setLanguage(written.getLanguage()).setRegion(country).build())
        : Optional.empty();
  }

  /** The endings of the files that serve a locale, best first: {@code de_AT}, {@code de}. */
  static List<String> suffixesOf(Locale locale) {
    return locale.getCountry().isEmpty()
        ? List.of(locale.getLanguage())
        : List.of(locale.toString(), locale.getLanguage());
  }
}
