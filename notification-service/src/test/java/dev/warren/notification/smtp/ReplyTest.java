package dev.warren.notification.smtp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplyTest {
  @ParameterizedTest
  @CsvSource({
    "RECIPIENT,   550 5.1.1 No such user,        true",
    "RECIPIENT,   550 Unknown mailbox,           true",
    "RECIPIENT,   553 5.1.3 Bad address,         true",
    "RECIPIENT,   550 5.7.1 Relaying denied,     false",
    "RECIPIENT,   550 relay not permitted,       false",
    "RECIPIENT,   550 Sender verify failed,      false",
    "RECIPIENT,   553 5.1.8 Domain not found,    false",
    "RECIPIENT,   550 5.1.1 Not in relay table,  true",
    "RECIPIENT,   550 5.4.5 Daily quota spent,   false",
    "RECIPIENT,   552 5.2.2 Mailbox full,        false",
    "RECIPIENT,   450 4.2.0 Greylisted,          false",
    "SENDER,      550 5.1.0 Sender refused,      false",
    "CONNECT,     535 5.7.8 Bad login,           false",
    "END_OF_DATA, 550 Looks like spam,           false"
  })
  void onlyARefusalOfTheMailboxIsFinal(Reply.Stage stage, String text, boolean isFinal) {
    var reply = new Reply(stage, Integer.parseInt(text.substring(0, 3)), text);

    assertThat(reply.isMailboxRefused()).isEqualTo(isFinal);
    assertThat(reply.summary()).contains(text.substring(0, 3)).doesNotContain(text.substring(4));
  }
}
