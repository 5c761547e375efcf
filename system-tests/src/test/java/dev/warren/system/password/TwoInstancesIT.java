package dev.warren.system.password;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.race;
import static dev.warren.system.harness.Visitor.password;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Service;
import dev.warren.messages.password.SendResetLink;
import dev.warren.runtime.Seal;
import dev.warren.runtime.json.Json;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.Visitor;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Races and limits over two instances. The test reads the links in notification-service's place.
 */
class TwoInstancesIT {
  private static final String LINKS = "notification-service.reset-link";
  private static final String KEY = UUID.randomUUID().toString();
  private static final int CAP = 6;

  @AutoClose private static final Sandbox sandbox = new Sandbox("resets");
  private static final Queues queues = sandbox.queues();
  private static List<Instance> instances;

  @BeforeAll
  static void start() {
    var settings =
        Map.ofEntries(
            Visitor.BEHIND_PROXY,
            Map.entry("WARREN_RESET_KEY", KEY),
            Map.entry("WARREN_PUBLIC_URL", "https://shop.example/account/"),
            Map.entry("RESET_REQUESTS_PER_CLIENT", "10/1d"),
            Map.entry("RESET_SUBMITS_PER_CLIENT", "25/1d"),
            Map.entry("RESET_MAILS_PER_ADDRESS", "3/1d"),
            Map.entry("RESET_MAILS_IN_ALL", CAP + "/1d"));
    instances =
        List.of(
            sandbox.launch(Service.PASSWORD, settings), sandbox.launch(Service.PASSWORD, settings));
    instances.forEach(Instance::awaitReady);
    queues.awaitConsumer("password-service.forgot");
  }

  @BeforeEach
  void refillAllowances() {
    sandbox.database(Service.PASSWORD).sql("delete from allowance").update();
  }

  @AfterEach
  void nothingElseWasSent() {
    assertThat(queues.drain(LINKS)).isEmpty();
    assertThat(queues.drain("password-service.dlq")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void ofTwentyRacingSubmitsExactlyOneSucceeds(int links) {
    String email = account();
    String events = queues.subscribe("warren.events", "password.#");
    race(links, number -> Visitor.of(instance(number)).forgot(email).expect(200));
    List<String> tokens = links(links).stream().map(Visitor::tokenIn).toList();
    // A scanner opens each link first.
    Visitor scanner = Visitor.of(instance(0));
    scanner.http().get("/reset").expect(200);
    tokens.forEach(token -> scanner.check(token).expect(200));
    List<String> passwords = Stream.generate(Visitor::password).limit(20).toList();

    List<Integer> statuses =
        race(
            20,
            number ->
                Visitor.of(instance(number))
                    .reset(tokens.get(number % links), passwords.get(number))
                    .status());

    assertThat(statuses).containsOnly(204, 400).containsOnlyOnce(204);
    instance(0).verify(email, passwords.get(statuses.indexOf(204))).expect(204);
    assertThat(queues.takeAbout(events, email)).hasSize(1);
  }

  @Test
  void anAddressGetsItsShareOfMailAndNobodyIsTold() {
    String email = account();
    long before = ended();

    List<String> answers =
        race(
            12,
            number -> {
              String typed = number % 3 == 0 ? email.toUpperCase(Locale.ROOT) : email;
              return Visitor.of(instance(number)).forgot(typed).expect(200).text();
            });

    assertThat(answers).containsOnly("Password reset email sent successfully");
    await().until(() -> ended() == before + 12);
    assertThat(links(3))
        .hasSize(3)
        .allMatch(link -> link.startsWith("https://shop.example/account/reset#token="));
  }

  @Test
  void aClientGets429AndCannotPassForAnother() {
    List<Http.Answer> answers =
        race(
            16,
            number ->
                Visitor.at(instance(number), "192.0.2." + number + ", 198.51.100.7")
                    .forgot(address()));

    assertThat(answers).filteredOn(answer -> answer.status() == 200).hasSize(10);
    assertThat(answers)
        .filteredOn(answer -> answer.status() == 429)
        .hasSize(6)
        .allSatisfy(answer ->
            assertThat(Long.parseLong(answer.header("Retry-After"))).isBetween(8000L, 8641L));
    Visitor.at(instance(0), "198.51.100.8").forgot(address()).expect(200);
    Visitor.at(instance(0), "198.51.100.7").check("0").expect(400);
  }

  @Test
  void guessingTokensGets429() {
    List<Integer> statuses =
        race(
            30,
            number -> Visitor.at(instance(number), "2001:db8::" + number).reset("0", "x").status());

    assertThat(Collections.frequency(statuses, 400)).isEqualTo(25);
    assertThat(Collections.frequency(statuses, 429)).isEqualTo(5);
  }

  @Test
  void overTheCapRequestsWaitAndHealthSaysWhy() {
    List<String> emails = Stream.generate(TwoInstancesIT::account).limit(CAP + 2).toList();

    race(CAP + 2, number -> Visitor.of(instance(number)).forgot(emails.get(number)).expect(200));

    await()
        .until(() ->
            instances.stream()
                .anyMatch(each ->
                    each.api().get("/actuator/health").text().contains("RESET_MAILS_IN_ALL")));
    assertThat(links(CAP)).hasSize(CAP);
    refillAllowances();
    assertThat(links(2)).hasSize(2);
  }

  @Test
  void aRequestThatIsDeliveredTwiceMakesOneLink() {
    String request = "{\"email\": \"" + account() + "\"}";
    String message = Queues.message("password.forgot", UUID.randomUUID(), request);
    long before = ended();

    queues.publish("warren.commands", "password.forgot", Collections.nCopies(4, message));

    await().until(() -> ended() == before + 4);
    assertThat(links(1)).hasSize(1);
  }

  private static Instance instance(int number) {
    return instances.get(number % 2);
  }

  private static String account() {
    String email = address();
    instance(0).openAccount(email, password());
    return email;
  }

  /** How many requests for known addresses have been dealt with, once their mail is published. */
  private static long ended() {
    long count =
        instances.stream()
            .flatMap(each -> each.process().output().lines())
            .filter(line -> line.contains("ends as") && !line.contains("NO_ACCOUNT"))
            .count();
    await().until(() -> sandbox.count(Service.PASSWORD, "runtime.outbox") == 0);
    return count;
  }

  private static List<String> links(int count) {
    return queues.take(LINKS, count).stream()
        .map(message -> Json.TOLERANT.treeToValue(message.json().path("data"), SendResetLink.class))
        .map(command -> new Seal(KEY).open(command.sealedLink(), command.terms()).orElseThrow())
        .toList();
  }
}
