package dev.warren.system.browser;

import static dev.warren.system.browser.Chromium.inspect;
import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Visitor.password;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.ShopCallbacks;
import dev.warren.system.harness.UsersTable;
import dev.warren.system.harness.Visitor;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The same journey in a real browser, against a shop's own accounts. */
class ShopAccountsIT {
  private static final String SHOP_NAME = "D'Arcy & <b>Sons</b>";
  private static final String LOGIN_URL = "https://shop.example/login?from=reset&lang=en";

  @AutoClose private static final Sandbox sandbox = new Sandbox("pages");
  @AutoClose private static final Chromium chromium = new Chromium();

  private final Page page = chromium.open(390, 720);
  private final String email = address();
  private final String chosen = password();
  private Instance passwords;

  @BeforeAll
  static void start() {
    sandbox.launch(Service.NOTIFICATION, Map.of());
  }

  @AfterEach
  void stop() {
    passwords.process().close();
  }

  @Test
  void againstAUsersTable() {
    var users = new UsersTable(sandbox);
    long id = users.add(email);
    ResetPages pages = launch(users.settings());

    pages.reachForm(email);
    pages.choose(chosen + chosen);
    pages.expectFault("too long");
    pages.choose(chosen);

    pages.expectHeading("Your password is changed");
    assertThat(users.signsIn(id, chosen)).isTrue();
    assertThat(page.locator("header").innerText()).isEqualTo(SHOP_NAME);
    assertThat(page.locator("a:visible").getAttribute("href")).isEqualTo(LOGIN_URL);
    inspect(page, "shop-done");
  }

  @Test
  void againstCallbacksThatRefuseAndTimeOut() {
    try (var shop = new ShopCallbacks()) {
      int id = shop.add(email);
      String other = address();
      shop.add(other);
      ResetPages pages = launch(shop.settings());

      pages.reachForm(email);
      shop.onSetPassword(
          _ -> new ShopCallbacks.Answer(422, "{\"message\": \"<i>Used</i> before\"}"));
      pages.choose(chosen);
      pages.expectFault("This password is not accepted: <i>Used</i> before.");
      shop.onSetPassword(_ -> new ShopCallbacks.Answer(403, ""));
      pages.choose(chosen);
      pages.expectFault("Please try again");
      shop.onSetPassword(_ -> null);
      pages.choose(chosen);
      pages.expectHeading("Your password is changed");
      assertThat(shop.passwordOf(id)).contains(chosen);

      pages.reachForm(other);
      shop.onSetPassword(_ -> ShopCallbacks.STALL);
      pages.choose(chosen);
      pages.expectHeading("Your password may have changed");
      inspect(page, "shop-unsure");

      // The peer is no trusted proxy here, so its word does not make it another client.
      Visitor.of(passwords).forgot(email).expect(429);
      pages.askForLink(email);
      pages.expectFault("Too many tries. Please wait 30 minutes.");
      inspect(page, "shop-limit");
    }
  }

  private ResetPages launch(Map<String, String> store) {
    var settings = new HashMap<>(store);
    settings.putAll(
        Map.of(
            "SHOP_NAME",
            SHOP_NAME,
            "SHOP_LOGIN_URL",
            LOGIN_URL,
            "RESET_REQUESTS_PER_CLIENT",
            "2/1h"));
    passwords = sandbox.launch(Service.PASSWORD, settings).awaitReady();
    sandbox.database(Service.PASSWORD).sql("delete from allowance").update();
    return new ResetPages(page, passwords);
  }
}
