package dev.warren.system.browser;

import static dev.warren.system.harness.Desk.NOTIFICATIONS;
import static dev.warren.system.harness.Desk.ORDERS;
import static dev.warren.system.harness.Desk.SMTP;
import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import dev.warren.launcher.Ports;
import dev.warren.system.harness.Desk;
import dev.warren.system.harness.Endpoint;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class ConsoleIT {
  private static final String MARKUP = "<img src=x onerror=\"document.title='ran'\">";

  @AutoClose private static final Chromium chromium = new Chromium();

  @AutoClose private final Page page = chromium.open(1360, 860);
  private final List<String> faults = new CopyOnWriteArrayList<>();
  private final String email = address();
  private final String reference = "W-" + unique().substring(0, 6);

  @BeforeEach
  void open() throws IOException {
    Desk.mend();
    page.onPageError(faults::add);
    page.onRequest(request -> {
      if (!request.url().startsWith(home())) {
        faults.add("asked for " + request.url());
      }
    });
    page.navigate(home());
  }

  @AfterEach
  void nothingWentWrong() throws IOException {
    Desk.mend();
    assertThat(faults).isEmpty();
  }

  @Test
  void onlyTheAdminKeySignsInAndAnOrderThenAppearsLive() {
    signInWith("wrong");
    expect("not a key of this Warren");
    Chromium.inspect(page, "console-sign-in");
    signInWith(ORDERS.secrets().apiKey());
    expect("not the admin key");
    signIn();
    expect("All is flowing");

    ORDERS.place(order(email).put("reference", reference));

    PlaywrightAssertions.assertThat(
            page.getByRole(AriaRole.ROW).filter(new Locator.FilterOptions().setHasText(reference)))
        .containsText("Confirmed");
    Chromium.inspect(page, "console-overview");
    press("Sign out");
    PlaywrightAssertions.assertThat(page.getByLabel("Admin key")).isVisible();
  }

  @Test
  void withSmtpStoppedTheTimelineNamesThatAndClearsAfterwards() throws IOException {
    signIn();
    SMTP.close();

    press("Place a test order");
    page.getByLabel("Customer's email").fill(email);
    Chromium.inspect(page, "console-test-order");
    press("Place order");

    expect("The mail server is down");
    Chromium.inspect(page, "console-order-blocked");
    SMTP.reopen();
    expect("Nothing holds this order up");
    expect("sent: 250 ok");
    assertThat(SMTP.takenFor(email)).hasSize(1);
  }

  @Test
  void aDeadLetterIsReplayedWithOneEffect() {
    Desk.withDeadConfirmation(order(email).put("reference", reference));
    signIn();
    page.getByText("Open them").click();
    press("order.confirmed");
    expect(reference);
    Chromium.inspect(page, "console-dead-letter");
    page.keyboard().press("Escape");

    page.getByRole(AriaRole.CHECKBOX).check();
    Chromium.inspect(page, "console-dead-letters");
    press("Replay");
    page.getByLabel("Note for the audit trail").fill("The mailbox is back");
    page.keyboard().press("Enter");

    expect("Replayed 1; skipped 0");
    expect("No dead letters");
    expect("The mailbox is back");
    await().during(Duration.ofSeconds(1)).until(() -> SMTP.takenFor(email).size() == 1);
  }

  @Test
  void aCustomersMarkupIsTextEverywhereAndTheKeyboardIsEnough() {
    ObjectNode body = order(email).put("reference", MARKUP + reference);
    body.withObject("customer").put("name", MARKUP);
    Desk.withDeadConfirmation(body);
    signIn();

    page.keyboard().press("2");
    expect("Find an order");
    page.keyboard().press("/");
    page.keyboard().type(email + "\n");
    PlaywrightAssertions.assertThat(page.getByRole(AriaRole.ROW)).hasCount(2);
    expectOnlyText("console-orders");
    page.getByRole(AriaRole.LINK).getByText(reference).press("Enter");
    expect("Dead lettered");
    expectOnlyText("console-order");
    page.getByText("Its mails").press("Enter");
    expect("mailbox disabled");
    expectOnlyText("console-mail");
    page.keyboard().press("4");
    press("order.confirmed");
    expect("onerror");
    assertThat(page.locator("main img").count()).isZero();
  }

  @Test
  void webhooksTemplatesPoolsAndErasureWork() throws IOException {
    signIn();
    try (var endpoint = new Endpoint()) {
      go("Webhooks");
      expect("No webhooks");
      press("Add a webhook");
      page.getByLabel("URL").fill("nonsense");
      press("Add");
      expect("must be an http or https URL");
      page.getByLabel("URL").fill(endpoint.url());
      press("Add");
      expect("whsec_");
      press("Close");
      Chromium.inspect(page, "console-webhooks");
      ORDERS.place(order(email));
      endpoint.awaitCalls(2);
      page.getByText(endpoint.url()).click();
      expect("order.confirmed");
      Chromium.inspect(page, "console-webhook");
    }

    go("Templates");
    page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName("de").setExact(true)).click();
    PlaywrightAssertions.assertThat(page.frameLocator("iframe").getByText("Vielen Dank"))
        .isVisible();
    Chromium.inspect(page, "console-templates");

    go("Services");
    page.getByText("Resize the pool").last().click();
    page.getByLabel("Most threads").fill("7");
    press("Resize");
    PlaywrightAssertions.assertThat(page.locator("dd").getByText("4 to 7 threads")).isVisible();
    Chromium.inspect(page, "console-services");

    go("Erasure");
    page.getByLabel("Customer's email").fill(email);
    press("Erase…");
    press("Erase");
    expect("These orders are still open");
    Chromium.inspect(page, "console-erasure");
    assertThat(ORDERS.list("/api/v1/orders?email=" + email)).isEmpty();
  }

  @Test
  void onAPhoneInTheDarkEveryViewFitsAndAFailureSaysWhy() {
    page.setViewportSize(375, 740);
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
    signIn();

    for (String view :
        List.of(
            "",
            "orders",
            "mail/suppressions",
            "dead-letters",
            "services",
            "orders/" + UUID.randomUUID())) {
      page.navigate(home() + "#/" + view);
      PlaywrightAssertions.assertThat(page.getByText("Loading…")).hasCount(0);
      Chromium.inspect(
          page, "console-phone-" + view.replaceFirst("/.{36}", "-missing").replace('/', '-'));
    }

    expect("There is no such order");
  }

  private static String home() {
    return "http://" + Ports.LOOPBACK + ":" + NOTIFICATIONS.port() + "/";
  }

  private void signInWith(String key) {
    page.getByLabel("Admin key").fill(key);
    page.keyboard().press("Enter");
  }

  private void signIn() {
    signInWith(ORDERS.secrets().adminKey());
    PlaywrightAssertions.assertThat(page.locator(".state")).hasText("Live");
  }

  private void go(String section) {
    page.getByLabel("Sections").getByText(section).click();
  }

  private void press(String button) {
    page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(button).setExact(true))
        .click();
  }

  private void expect(String words) {
    PlaywrightAssertions.assertThat(page.getByText(words).first()).isVisible();
  }

  private void expectOnlyText(String screenshot) {
    expect(MARKUP);
    assertThat(page.locator("main img").count()).isZero();
    Chromium.inspect(page, screenshot);
  }
}
