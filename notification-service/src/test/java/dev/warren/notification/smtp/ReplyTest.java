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

  @ParameterizedTest
  @CsvSource({
    "550 5.1.1 The account does not exist,  true",
    "550 5.1.10 Recipient not found,        true",
    "550 No such user here,                 true",
    "550 User unknown,                      true",
    "550 5.1.1 Sender address rejected: User unknown, false",
    "550 Rejected,                          false",
    "550 5.2.1 Mailbox disabled,            false",
    "550 5.7.1 Unknown user may not relay,  false",
    "553 5.1.3 Bad address,                 false",
    "450 4.1.1 No such user,                false"
  })
  void onlyADefiniteRefusalMeansThatTheMailboxIsUnknown(String text, boolean unknown) {
    int code = Integer.parseInt(text.substring(0, 3));

    assertThat(new Reply(Reply.Stage.RECIPIENT, code, text).isMailboxUnknown()).isEqualTo(unknown);
    assertThat(new Reply(Reply.Stage.SENDER, code, text).isMailboxUnknown()).isFalse();
  }
}
