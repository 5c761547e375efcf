package dev.warren.password.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.servlet.http.HttpServletRequest;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.web.MockHttpServletRequest;

class ClientsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                   | 10.0.0.1        | 203.0.113.9                      | 10.0.0.1
          10.0.0.0/8           | 192.0.2.1       | 203.0.113.9                      | 192.0.2.1
          10.0.0.0/8           | 10.0.0.1        | ''                               | 10.0.0.1
          10.0.0.5/8           | 10.0.0.1        | 192.0.2.1, 203.0.113.9           | 203.0.113.9
          10.0.0.0/8, ::1      | 0:0:0:0:0:0:0:1 | 192.0.2.1, 203.0.113.9, 10.2.3.4 | 203.0.113.9
          10.0.0.1             | 10.0.0.1        | 203.0.113.9:51234                | 203.0.113.9
          10.0.0.1             | 10.0.0.1        | ::ffff:203.0.113.9               | 203.0.113.9
          10.0.0.1             | 10.0.0.1        | [2001:db8:0:7:a::1]:443          | 2001:db8:0:7::/64
          10.0.0.1             | 10.0.0.1        | 192.0.2.1, unknown               | 10.0.0.1
          10.0.0.1             | 10.0.0.1        | localhost                        | 10.0.0.1
          10.0.0.1             | 10.0.0.1        | *                                | 10.0.0.1
          ''                   | fe80:0:0:0:1:2:3:4%2 | ''                          | fe80::/64
          """)
  void believesOnlyTrustedProxies(String trusted, String peer, String forwardedFor, String client) {
    assertThat(new Clients(trusted).of(request(peer, forwardedFor))).isEqualTo(client);
  }

  @Property(seed = "3", tries = 300)
  void nothingThatAClientSendsChangesWhoItIs(@ForAll String forged) {
    var clients = new Clients("10.0.0.1");
    assertThat(clients.of(request("10.0.0.1", forged + ", 203.0.113.9"))).isEqualTo("203.0.113.9");
    assertThat(clients.of(request("10.0.0.1", forged, "203.0.113.9"))).isEqualTo("203.0.113.9");
    assertThat(clients.of(request("203.0.113.9", forged))).isEqualTo("203.0.113.9");
  }

  @Test
  void aProxyMustBeAnAddress() {
    assertThatThrownBy(() -> new Clients("nginx")).hasMessageContaining("TRUSTED_PROXIES");
  }

  private static HttpServletRequest request(String peer, String... forwardedFor) {
    var request = new MockHttpServletRequest();
    request.setRemoteAddr(peer);
    Stream.of(forwardedFor).forEach(line -> request.addHeader("X-Forwarded-For", line));
    return request;
  }
}
