package dev.warren.system.password;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Shop.PASSWORDS;
import static dev.warren.system.harness.Shop.SANDBOX;
import static dev.warren.system.harness.Visitor.password;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Samples;
import dev.warren.system.harness.Shop;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The calls of the built-in account store. */
class AccountsIT {
  private static final String ACCOUNTS = "/api/v1/accounts";

  private final String email = address();
  private final String password = password();

  @Test
  void aNewAccountIsWelcomedAndCanBeFoundAndVerified() {
    String events = SANDBOX.queues().subscribe("warren.events", "account.created");
    String id = PASSWORDS.openAccount(email, password);

    assertThat(Inbox.awaitOnly(email).path("Subject").asString()).startsWith("Welcome");
    assertThat(
            SANDBOX
                .queues()
                .takeAbout(events, email)
                .get(0)
                .json()
                .at("/data/accountId")
                .asString())
        .isEqualTo(id);
    String shouted = email.toUpperCase(Locale.ROOT);
    String location = PASSWORDS.verify(" " + shouted, password).expect(204).header("Location");
    JsonNode account = PASSWORDS.api().get(location).expect(200).json();
    assertThat(account.propertyNames()).containsExactlyInAnyOrder("id", "email", "createdAt");
    assertThat(PASSWORDS.list(ACCOUNTS + "?email=" + shouted)).containsExactly(account);
    assertThat(account.path("id").asString()).isEqualTo(id);
  }

  @Test
  void aWrongPasswordAndAnUnknownAddressGetTheSameAnswer() {
    PASSWORDS.openAccount(email, password);

    assertThat(PASSWORDS.verify(email, password + "x").expect(401).text())
        .isEqualTo(PASSWORDS.verify(address(), password).expect(401).text())
        .isEqualTo(PASSWORDS.verify(email, "").expect(401).text());
  }

  @Test
  void anAddressHasOneAccountInAnyLetterCase() {
    List<Integer> statuses =
        Samples.race(
            4,
            number -> {
              String typed = number % 2 == 0 ? email : email.toUpperCase(Locale.ROOT);
              return PASSWORDS.api().post(ACCOUNTS, Instance.login(typed, password)).status();
            });

    assertThat(statuses).containsExactlyInAnyOrder(201, 409, 409, 409);
    String other = ACCOUNTS + "/" + PASSWORDS.openAccount(address(), password);
    PASSWORDS.api().patch(other, "{\"email\": \"" + email + "\"}").expect(409);
  }

  @Test
  void aChangeIsCheckedAndItsNoticeGoesToTheOldAddress() {
    String path = ACCOUNTS + "/" + PASSWORDS.openAccount(email, password);
    String newEmail = address();
    String newPassword = password();

    PASSWORDS.api().patch(path, Instance.login(newEmail, "short")).expect(422);
    PASSWORDS.verify(email, password).expect(204);
    PASSWORDS.api().patch(path, Instance.login(newEmail, newPassword)).expect(200);

    PASSWORDS.verify(newEmail, newPassword).expect(204);
    PASSWORDS.verify(email, newPassword).expect(401);
    Inbox.awaitAbout(email, "password was changed", 1);
  }

  @Test
  void aDeletedAccountIsGone() {
    String path = ACCOUNTS + "/" + PASSWORDS.openAccount(email, password);

    PASSWORDS.api().delete(path).expect(204);

    PASSWORDS.verify(email, password).expect(401);
    PASSWORDS.api().get(path).expect(404);
    PASSWORDS.api().delete(path).expect(404);
  }

  @Test
  void theCallsNeedTheShopsKeyAndAGoodPassword() {
    String login = Instance.login(email, password);
    PASSWORDS.anonymous().post(ACCOUNTS, login).expect(401);
    PASSWORDS.anonymous().withKey(Shop.READ_KEY).post(ACCOUNTS + "/verify", login).expect(403);
    PASSWORDS.api().post(ACCOUNTS, Instance.login(email, "short")).expect(422);
    PASSWORDS.api().post(ACCOUNTS, Instance.login("ada", password)).expect(400);

    assertThat(PASSWORDS.list(ACCOUNTS + "?email=" + email)).isEmpty();
  }
}
