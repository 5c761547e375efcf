package dev.warren.system.contract;

import static dev.warren.system.harness.Shop.NOTIFICATIONS;
import static dev.warren.system.harness.Shop.ORDERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.system.harness.Endpoint;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.skyscreamer.jsonassert.JSONAssert;
import org.skyscreamer.jsonassert.JSONCompareMode;

/** Runs the guide's shell blocks in one shell, and compares each with the answer shown below it. */
class GuideIT {
  private static final Pattern STEP =
      Pattern.compile("```sh\n(?<commands>[^`]*)```(\\s*```json\n(?<answer>[^`]*)```)?");
  private static final String END = "--end of step--";

  @Test
  void everyStepGivesTheAnswerThatIsShown(@TempDir Path folder) throws Exception {
    String guide = Files.readString(Servers.PROJECT.resolve("docs/connect-your-shop.md"));
    // The first block holds the addresses and keys, which are the reader's own.
    List<MatchResult> steps = STEP.matcher(guide).results().skip(1).toList();
    try (var endpoint = new Endpoint()) {
      Path script =
          Files.writeString(
              folder.resolve("guide.sh"),
              steps.stream()
                  .map(step -> step.group(1) + "echo '" + END + "'\n")
                  .collect(Collectors.joining()));
      var shell =
          new ProcessBuilder("bash", "-euo", "pipefail", script.toString())
              .directory(folder.toFile())
              .redirectErrorStream(true);
      shell
          .environment()
          .putAll(
              Map.of(
                  "ORDERS",
                  "http://127.0.0.1:" + ORDERS.port(),
                  "NOTIFICATIONS",
                  "http://127.0.0.1:" + NOTIFICATIONS.port(),
                  "WARREN_API_KEY",
                  ORDERS.secrets().apiKey(),
                  "WARREN_ADMIN_KEY",
                  ORDERS.secrets().adminKey(),
                  "HOOK",
                  endpoint.url(),
                  "no_proxy",
                  "127.0.0.1"));
      Process process = shell.start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);

      assertThat(process.waitFor()).as(output).isZero();
      String[] printed = output.split(END, -1);
      assertThat(steps).hasSizeGreaterThan(8).hasSize(printed.length - 1);
      for (int index = 0; index < steps.size(); index++) {
        String shown = steps.get(index).group(3);
        if (shown != null) {
          JSONAssert.assertEquals(printed[index], shown, printed[index], JSONCompareMode.LENIENT);
        }
      }
      Inbox.awaitAbout("ada@example.com", "1001", 3);
      Inbox.awaitAbout("ada@example.com", "Your gift wrap", 1);
      await()
          .until(() ->
              endpoint.calls().stream().anyMatch(call -> call.text().contains("order.refunded")));
    } finally {
      NOTIFICATIONS.deleteWebhooks();
    }
  }
}
