package dev.warren.launcher.drill;

import dev.warren.launcher.LaunchException;
import dev.warren.launcher.Waiting;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The signs that all work flows again. Each counts only if it comes after this was made. */
final class Resumption {
  private static final Pattern HANDLED =
      Pattern.compile(
          "(?m)^warren_messages_handled_total\\{.*\\.(?:process|order-confirmed|forgot)\".*} (\\S+)$");

  private final Map<String, BooleanSupplier> awaited = new LinkedHashMap<>();

  /** Mail and webhooks count from that order on. */
  Resumption(Stage stage, Load load, int firstOrder, BooleanSupplier mended) {
    Arrivals arrivals = stage.arrivals;
    arrivals.mails.forgetHighestOrder();
    arrivals.webhooks.forgetHighestOrder();
    awaited.put("accepted orders", grows(load.accepted::size));
    awaited.put("order mail", () -> arrivals.mails.highestOrder() >= firstOrder);
    awaited.put("webhooks", () -> arrivals.webhooks.highestOrder() >= firstOrder);
    awaited.put("reset mail", grows(arrivals.resetMails::get));
    awaited.put("the repair", mended);
    // Or one instance that works would hide another that is stuck.
    for (Stage.Instance instance : stage.instances) {
      awaited.put(instance.name(), grows(() -> handledBy(instance)));
    }
  }

  /** Returns the signs that did not come in time. */
  Set<String> await(Duration limit) {
    Waiting.until(
        limit,
        () -> {
          awaited.values().removeIf(BooleanSupplier::getAsBoolean);
          return awaited.isEmpty();
        });
    return awaited.keySet();
  }

  private static BooleanSupplier grows(DoubleSupplier count) {
    double before = count.getAsDouble();
    return () -> count.getAsDouble() > before;
  }

  private static double handledBy(Stage.Instance instance) {
    Matcher count =
        HANDLED.matcher(
            instance
                .api()
                .get("/actuator/prometheus?includedNames=warren_messages_handled")
                .expect(200)
                .text());
    if (!count.find()) {
      throw new LaunchException(instance.name() + " does not count its messages");
    }
    return Double.parseDouble(count.group(1));
  }
}
