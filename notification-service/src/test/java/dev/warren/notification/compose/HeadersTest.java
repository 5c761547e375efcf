package dev.warren.notification.compose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.util.Collections;
import java.util.Properties;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class HeadersTest {
  @Provide
  Arbitrary<String> names() {
    return Arbitraries.of(
            "a",
            "Zoë",
            " ",
            "\"",
            "\\",
            "<b@evil.example>",
            ",",
            "😀",
            "\r\nBcc: x",
            "=?UTF-8?B?QQ==?=",
            "(")
        .list()
        .ofMaxSize(40)
        .map(parts -> "N" + String.join("", parts) + "N");
  }

  @Property(seed = "6", tries = 500)
  void aMailProgramReadsBackExactlyTheTextAndOneRecipient(@ForAll("names") String name)
      throws MessagingException {
    String head =
        "To: "
            + Headers.mailbox(new Mailbox("ada@example.com", name))
            + "\r\nSubject: "
            + Headers.text(name)
            + "\r\n\r\n";

    var message =
        new MimeMessage(
            Session.getInstance(new Properties()), new ByteArrayInputStream(head.getBytes(UTF_8)));

    assertThat(Collections.list(message.getAllHeaders())).hasSize(2);
    assertThat(message.getSubject()).isEqualTo(name);
    assertThat(message.getAllRecipients()).hasSize(1);
    var to = (InternetAddress) message.getAllRecipients()[0];
    assertThat(to.getAddress()).isEqualTo("ada@example.com");
    assertThat(to.getPersonal()).isEqualTo(name);
    assertThat(head.lines()).allMatch(line -> line.length() <= 998);
  }

  @Test
  void writesADomainInPunycode() {
    assertThat(Headers.onTheWire("zoë@bücher.example")).isEqualTo("zoë@xn--bcher-kva.example");
  }
}
