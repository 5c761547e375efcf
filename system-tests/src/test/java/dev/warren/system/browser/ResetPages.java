package dev.warren.system.browser;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.warren.launcher.Ports;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Instance;

/** What a customer does on the two pages, by the words that they show. */
record ResetPages(Page page, Instance service) {
  String url(String path) {
    return "http://" + Ports.LOOPBACK + ":" + service.port() + path;
  }

  void askForLink(String typed) {
    page.navigate(url("/forgot"));
    page.getByLabel("Email address").fill(typed);
    page.keyboard().press("Enter");
  }

  /** Shows the address's one reset mail in this tab. */
  void openMail(String address) {
    String html = Inbox.awaitAbout(address, "Reset your", 1).get(0).path("HTML").asString();
    page.navigate("about:blank");
    page.setContent(html);
  }

  void followLink(String address) {
    page.getByRole(AriaRole.LINK).getByText("Choose a new password").click();
    PlaywrightAssertions.assertThat(page.getByText("For the account " + address)).isVisible();
  }

  /** From the first page, through the mail, to the form for the new password. */
  void reachForm(String address) {
    askForLink(address);
    expectHeading("Check your inbox");
    openMail(address);
    followLink(address);
  }

  void choose(String password) {
    choose(password, password);
  }

  void choose(String password, String again) {
    passwordField().fill(password);
    page.getByLabel("New password again").fill(again);
    page.getByRole(AriaRole.BUTTON).click();
  }

  Locator passwordField() {
    return page.getByLabel("New password", new Page.GetByLabelOptions().setExact(true));
  }

  void expectHeading(String heading) {
    PlaywrightAssertions.assertThat(page.getByRole(AriaRole.HEADING)).hasText(heading);
  }

  void expectFault(String words) {
    PlaywrightAssertions.assertThat(page.getByRole(AriaRole.ALERT)).containsText(words);
  }
}
