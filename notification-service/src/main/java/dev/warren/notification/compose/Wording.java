package dev.warren.notification.compose;

import dev.warren.messages.value.Amount;
import dev.warren.runtime.Causes;
import freemarker.template.SimpleScalar;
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
import java.util.Arrays;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a template calls to speak one locale: {@code t} and {@code locale}. */
final class Wording {

  private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");

  private static final int MAX_PRICES_KEPT = 4096;

  private final Locale locale;
  private final ZoneId zone;
  private final Map<String, String> words = new HashMap<>();
  private final Map<String, NumberFormat> currencies = new ConcurrentHashMap<>();

  // A shop has few prices, and each mail shows each of its own twice.
  private final Map<Price, String> prices = new ConcurrentHashMap<>();

  /** The words are looked for in each map in turn. */
  Wording(Locale locale, ZoneId zone, List<Map<String, String>> words) {
    this.locale = locale;
    this.zone = zone;
    words.forEach(known -> known.forEach(this.words::putIfAbsent));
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
                        given -> money(new Price(given.get(0), given.get(1)))),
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
    String text = words.get(key);
    if (text == null) {
      throw new TemplateFault("no words file has the key " + Causes.oneLine(key));
    }
    var filled = new StringBuilder();
    int done = 0;
    for (int at = text.indexOf('{'); at >= 0; at = text.indexOf('{', at + 1)) {
      if (text.startsWith("}", at + 2)
          && text.charAt(at + 1) >= '0'
          && text.charAt(at + 1) <= '9') {
        int index = text.charAt(at + 1) - '0' + 1;
        if (index >= given.size()) {
          throw new TemplateFault(
              "the words of "
                  + key
                  + " have "
                  + text.substring(at, at + 3)
                  + ", for which there is no value");
        }
        filled.append(text, done, at).append(given.get(index));
        done = at + 3;
      }
    }
    return done == 0 ? text : filled.append(text, done, text.length()).toString();
  }

  private String money(Price price) {
    String known = prices.get(price);
    if (known != null) {
      return known;
    }
    if (prices.size() > MAX_PRICES_KEPT) {
      prices.clear();
    }
    return prices.computeIfAbsent(price, this::format);
  }

  private String format(Price price) {
    NumberFormat format = formatOf(price.currency().toUpperCase(Locale.ROOT));
    synchronized (format) {
      return format.format(decimal(price.amount()));
    }
  }

  /** A unit price keeps its further decimals. */
  private NumberFormat formatOf(String code) {
    return currencies.computeIfAbsent(
        code,
        _ -> {
          Currency currency = Currency.getInstance(code);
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
      var given = new String[arguments.size()];
      try {
        for (int i = 0; i < given.length; i++) {
          given[i] = textOf(arguments.get(i), name);
        }
        return new SimpleScalar(work.apply(Arrays.asList(given)));
      } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException _) {
        throw new Misuse(name + " takes " + takes);
      }
    };
  }

  private static String textOf(@Nullable Object argument, String function)
      throws TemplateModelException {
    if (argument instanceof SimpleScalar text) {
      return text.getAsString();
    }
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

  private record Price(String amount, String currency) {}

  /** A call with the wrong values. As FreeMarker's own kind of failure, it knows its line. */
  static final class Misuse extends TemplateModelException {
    Misuse(String message) {
      super(message);
    }
  }
}
