package dev.warren.notification.compose;

import dev.warren.messages.value.Amount;
import dev.warren.runtime.Causes;
import freemarker.template.TemplateMethodModelEx;
import freemarker.template.TemplateModelException;
import freemarker.template.TemplateNumberModel;
import freemarker.template.TemplateScalarModel;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a template calls to speak one locale: {@code t} and {@code locale}. For one thread. */
final class Wording {
  private static final Pattern PLACE = Pattern.compile("\\{(\\d)}");
  private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");

  private final Locale locale;
  private final ZoneId zone;
  private final List<Map<String, String>> words;
  private final Map<String, NumberFormat> currencies = new HashMap<>();

  /** The words are looked for in each map in turn. */
  Wording(Locale locale, ZoneId zone, List<Map<String, String>> words) {
    this.locale = locale;
    this.zone = zone;
    this.words = words;
  }

  Map<String, Object> variables() {
    return Map.of(
        "t", function("t", "a key and its values", this::translate),
        "locale",
            Map.of(
                "tag", locale.toLanguageTag(),
                "money",
                    function(
                        "locale.money",
                        "an amount and a currency code",
                        given -> money(given.get(1)).format(decimal(given.get(0)))),
                "number",
                    function("locale.number", "a number", given -> number(decimal(given.get(0)))),
                "date",
                    function(
                        "locale.date",
                        "a date such as 2027-01-31, or a time",
                        given ->
                            DateTimeFormatter.ofLocalizedDate(FormatStyle.LONG)
                                .withLocale(locale)
                                .format(
                                    given.get(0).contains("T")
                                        ? time(given.get(0))
                                        : LocalDate.parse(given.get(0)))),
                "time",
                    function(
                        "locale.time",
                        "a time such as 2027-01-31T12:00:00Z",
                        given ->
                            new DateTimeFormatterBuilder()
                                .appendLocalized(FormatStyle.LONG, FormatStyle.SHORT)
                                .appendPattern(" z")
                                .toFormatter(locale)
                                .format(time(given.get(0))))));
  }

  /** In one pass, so that a value which looks like a place stays as it is. */
  private String translate(List<String> given) {
    String key = given.get(0);
    for (Map<String, String> known : words) {
      String text = known.get(key);
      if (text != null) {
        return text.indexOf('{') < 0
            ? text
            : PLACE
                .matcher(text)
                .replaceAll(
                    place -> {
                      int index = Integer.parseInt(place.group(1)) + 1;
                      if (index >= given.size()) {
                        throw new TemplateFault(
                            "the words of "
                                + key
                                + " have "
                                + place.group()
                                + ", for which there is no value");
                      }
                      return Matcher.quoteReplacement(given.get(index));
                    });
      }
    }
    throw new TemplateFault("no words file has the key " + Causes.oneLine(key));
  }

  /** A unit price keeps its further decimals. */
  private NumberFormat money(String code) {
    return currencies.computeIfAbsent(
        code,
        same -> {
          Currency currency = Currency.getInstance(code.toUpperCase(Locale.ROOT));
          NumberFormat format = NumberFormat.getCurrencyInstance(locale);
          format.setCurrency(currency);
          format.setMaximumFractionDigits(Amount.MAX_DECIMALS);
          format.setMinimumFractionDigits(currency.getDefaultFractionDigits());
          return format;
        });
  }

  private String number(BigDecimal value) {
    NumberFormat format = NumberFormat.getNumberInstance(locale);
    format.setMaximumFractionDigits(value.scale());
    return format.format(value);
  }

  private ZonedDateTime time(String text) {
    return OffsetDateTime.parse(text).atZoneSameInstant(zone);
  }

  private static BigDecimal decimal(String text) {
    if (!DECIMAL.matcher(text).matches()) {
      throw new IllegalArgumentException();
    }
    return new BigDecimal(text);
  }

  private static TemplateMethodModelEx function(
      String name, String takes, Function<List<String>, String> work) {
    return arguments -> {
      var given = new ArrayList<String>();
      try {
        for (Object argument : arguments) {
          given.add(textOf(argument, name));
        }
        return work.apply(given);
      } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException e) {
        throw new Misuse(name + " takes " + takes);
      }
    };
  }

  private static String textOf(@Nullable Object argument, String function)
      throws TemplateModelException {
    if (argument instanceof TemplateNumberModel number) {
      return new BigDecimal(number.getAsNumber().toString()).toPlainString();
    }
    if (argument instanceof TemplateScalarModel text) {
      return text.getAsString();
    }
    throw new Misuse(
        "a value for "
            + function
            + " is "
            + (argument == null ? "missing" : "neither text nor a number"));
  }

  /** A call with the wrong values. As FreeMarker's own kind of failure, it knows its line. */
  static final class Misuse extends TemplateModelException {
    Misuse(String message) {
      super(message);
    }
  }
}
