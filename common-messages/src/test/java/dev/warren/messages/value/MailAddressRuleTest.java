package dev.warren.messages.value;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MailAddressRuleTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"ada@example.com", "o'brien+shop@mail.example.co.uk", "zoë@bücher.example"})
  void acceptsAddressesThatPeopleHave(String address) {
    assertThat(MailAddressRule.accepts(address)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ada",
        "ada@localhost",
        "ada@straße.example",
        "ada@example..com",
        "ada@[127.0.0.1]",
        "Ada <ada@example.com>",
        "ada@example.com,bo@example.com",
        "ada@example.com\r\nBcc: bo@example.com",
        "\"a\r\n b\"@example.com",
        "ada(x)@example.com",
        "a\u0000@example.com",
        "a\u200B@example.com"
      })
  void refusesAnythingButOneBareAddress(String address) {
    assertThat(MailAddressRule.accepts(address)).isFalse();
  }
}
