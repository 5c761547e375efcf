package dev.warren.notification.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only judges addresses; nothing is connected to. */
class PublicTargetsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "127.0.0.1",
        "127.255.0.9",
        "0.0.0.0",
        "10.1.2.3",
        "172.31.255.255",
        "192.168.0.1",
        "169.254.1.1",
        "100.64.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "fe80::1",
        "fd00::1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
        "ff02::1"
      })
  void whatIsNotPublicIsRefused(String address) throws UnknownHostException {
    assertThat(permits("", "shop.example", address, 443)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "'',                 shop.example,  203.0.113.7, 443,  true",
    "'',                 shop.example,  2001:db8::1, 443,  true",
    "'',                 shop.example,  172.32.0.1,  443,  true",
    "shop.internal,      SHOP.internal, 10.0.0.1,    80,   true",
    "shop.internal,      other.example, 10.0.0.1,    80,   false",
    "shop.internal:8080, shop.internal, 10.0.0.1,    8080, true",
    "shop.internal:8080, shop.internal, 10.0.0.1,    5432, false",
    "shop_web,           shop_web,      10.0.0.1,    80,   true",
    "10.0.0.0/24,        shop.internal, 10.0.0.9,    80,   true",
    "10.0.0.0/24,        shop.internal, 10.0.1.9,    80,   false",
    "10.0.0.1,           10.0.0.2,      10.0.0.2,    80,   false",
    "::1,                localhost,     ::1,         80,   true"
  })
  void anEntryOpensWhatItNamesAndNoMore(
      String entry, String host, String address, int port, boolean permitted)
      throws UnknownHostException {
    assertThat(permits(entry, host, address, port)).isEqualTo(permitted);
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://shop.internal", "*", "*.internal"})
  void anEntryThatIsNotUnderstoodStopsTheStart(String entry) {
    assertThatThrownBy(() -> new PublicTargets(List.of(entry)))
        .hasMessageContaining("WEBHOOK_ALLOWED_HOSTS");
  }

  private static boolean permits(String entry, String host, String literal, int port)
      throws UnknownHostException {
    return new PublicTargets(List.of(entry)).permits(host, InetAddress.getByName(literal), port);
  }
}
