package dev.warren.system.browser;

import static dev.warren.system.browser.Chromium.inspect;
import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Shop.PASSWORDS;
import static dev.warren.system.harness.Visitor.password;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.ColorScheme;
import dev.warren.system.harness.Visitor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The two pages in a real browser, against the built-in accounts. */
class ResetPagesIT {
  @AutoClose private static final Chromium chromium = new Chromium();

  private final String email = address();
  private final String chosen = password();

  @BeforeEach
  void openAccount() {
    PASSWORDS.openAccount(email, password());
  }

  @ParameterizedTest
  @CsvSource({"desktop, 1100, 760, LIGHT", "phone, 320, 640, DARK"})
  void aCustomerGetsFromTheFirstPageThroughTheMailToANewPassword(
      String device, int width, int height, ColorScheme colours) {
    Page page = chromium.open(width, height);
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(colours));
    var pages = new ResetPages(page, PASSWORDS);

    pages.askForLink("<img src=x>");
    pages.expectFault("Enter an email address");
    inspect(page, device + "-1-forgot");
    pages.askForLink(" " + email.toUpperCase(Locale.ROOT));
    pages.expectHeading("Check your inbox");
    inspect(page, device + "-2-sent");
    pages.openMail(email);
    page.screenshot(
        new Page.ScreenshotOptions()
            .setFullPage(true)
            .setPath(Path.of("target/screenshots/" + device + "-3-mail.png")));
    pages.followLink(email);
    inspect(page, device + "-4-choose");
    pages.choose(chosen, chosen + "x");
    pages.expectFault("not the same");
    pages.choose("too short");
    pages.expectFault("This password must have at least 15 characters.");
    page.getByLabel("Show password").check();
    assertThat(pages.passwordField().getAttribute("type")).isEqualTo("text");
    inspect(page, device + "-5-refused");
    pages.choose(chosen);
    pages.expectHeading("Your password is changed");
    inspect(page, device + "-6-done");

    PASSWORDS.verify(email, chosen).expect(204);
    page.navigate(pages.url("/reset#token=" + Visitor.mailedTokens(email, 1).get(0)));
    pages.expectHeading("This link does not work");
    inspect(page, device + "-7-used");
  }

  @Test
  void theTokenLeavesTheAddressBarOutlivesAReloadAndGoesNowhereElse() {
    Page page = chromium.open(1100, 760);
    var pages = new ResetPages(page, PASSWORDS);
    var requests = new ArrayList<Request>();
    var complaints = new ArrayList<String>();
    page.onRequest(requests::add);
    page.onConsoleMessage(message -> complaints.add(message.text()));
    page.onPageError(complaints::add);

    pages.reachForm(email);
    assertThat(page.url()).isEqualTo(pages.url("/reset"));
    page.reload();
    pages.passwordField().fill(chosen);
    page.getByLabel("New password again").fill(chosen);
    page.evaluate(
        "() => { document.forms[0].requestSubmit(); document.forms[0].requestSubmit(); }");

    pages.expectHeading("Your password is changed");
    assertThat(complaints).isEmpty();
    assertThat(requests).filteredOn(request -> request.url().endsWith("reset-password")).hasSize(1);
    assertThat(requests)
        .allSatisfy(request -> {
          assertThat(request.url()).startsWith(pages.url("/")).doesNotContain("?");
          assertThat(request.headers().getOrDefault("referer", "")).isEmpty();
        });
    assertThat(page.evaluate("history.state.token")).isNull();
    page.reload();
    pages.expectHeading("Your password is changed");
  }

  @Test
  void aSecondLinkInTheSameTabStartsAfresh() {
    String other = address();
    PASSWORDS.openAccount(other, password());
    Page page = chromium.open(1100, 760);
    var pages = new ResetPages(page, PASSWORDS);
    pages.reachForm(email);
    page.getByLabel("Show password").check();
    pages.choose("too short");
    pages.expectFault("at least 15");

    page.navigate(pages.url("/reset#token=" + Visitor.of(PASSWORDS).token(other)));

    page.getByText("For the account " + other).waitFor();
    assertThat(pages.passwordField().inputValue()).isEmpty();
    assertThat(pages.passwordField().getAttribute("type")).isEqualTo("password");
    assertThat(page.locator("#fault").innerText()).isEmpty();
    pages.choose(chosen);
    pages.expectHeading("Your password is changed");
    PASSWORDS.verify(other, chosen).expect(204);
  }

  @Test
  void thePagesWorkBehindAProxyThatStripsAPrefix() {
    Page page = chromium.open(1100, 760);
    var pages = new ResetPages(page, PASSWORDS);
    String prefix = pages.url("/account/");
    var outsidePrefix = new ArrayList<String>();
    page.route(
        "**/*",
        route -> {
          String url = route.request().url();
          if (!url.startsWith(prefix)) {
            outsidePrefix.add(url);
          }
          var passedOn = new Route.FetchOptions().setUrl(url.replace(prefix, pages.url("/")));
          route.fulfill(new Route.FulfillOptions().setResponse(route.fetch(passedOn)));
        });

    page.navigate(prefix + "reset#token=" + Visitor.of(PASSWORDS).token(email));
    pages.choose(chosen);

    pages.expectHeading("Your password is changed");
    assertThat(outsidePrefix).isEmpty();
  }

  @Test
  void aLostAnswerIsNotReportedAsAFailure() {
    Page page = chromium.open(1100, 760);
    var pages = new ResetPages(page, PASSWORDS);
    pages.reachForm(email);
    page.route(
        "**/reset-password",
        route -> {
          route.fetch();
          route.abort();
        },
        new Page.RouteOptions().setTimes(1));

    pages.choose(chosen);
    pages.expectFault("could not be reached");
    page.reload();

    pages.expectHeading("Your password may have changed");
    PASSWORDS.verify(email, chosen).expect(204);
  }
}
