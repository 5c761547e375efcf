package dev.warren.password.limit;

import inet.ipaddr.HostName;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Tells who is calling. {@code X-Forwarded-For} counts only as far as trusted proxies wrote it. */
@Component
class Clients {
  private static final Logger log = LoggerFactory.getLogger(Clients.class);
  // One subscriber has at least this many leading bits to itself, and can pick the rest at will.
  private static final int IPV6_SUBSCRIBER_BITS = 64;

  private final List<IPAddress> proxies;
  private final AtomicBoolean warned = new AtomicBoolean();

  Clients(@Value("${trusted-proxies:}") String trusted) {
    proxies = entriesOf(trusted).map(Clients::range).toList();
  }

  String of(HttpServletRequest request) {
    List<String> hops =
        entriesOf(String.join(",", Collections.list(request.getHeaders("X-Forwarded-For"))))
            .toList();
    IPAddress client = address(request.getRemoteAddr()).orElseThrow();
    if (!hops.isEmpty() && !isProxy(client) && !warned.getAndSet(true)) {
      log.warn(
          "{} sent X-Forwarded-For. If it is your proxy, put it in TRUSTED_PROXIES: until then all"
              + " customers share one client's limits",
          client);
    }
    for (int hop = hops.size() - 1; hop >= 0 && isProxy(client); hop--) {
      Optional<IPAddress> named = address(hops.get(hop));
      if (named.isEmpty()) {
        break;
      }
      client = named.get();
    }
    return (client.isIPv6() ? client.toPrefixBlock(IPV6_SUBSCRIBER_BITS) : client).toString();
  }

  private boolean isProxy(IPAddress address) {
    return proxies.stream().anyMatch(range -> range.contains(address));
  }

  /** Some proxies add the port. A name is never resolved. */
  private static Optional<IPAddress> address(String text) {
    return Optional.ofNullable(new HostName(text).asAddress())
        .filter(address -> !address.isMultiple())
        .map(address ->
            address.isIPv4Convertible() ? address.toIPv4() : address.toIPv6().removeZone());
  }

  private static IPAddress range(String text) {
    IPAddress range = new IPAddressString(text).getAddress();
    if (range == null) {
      throw new IllegalArgumentException(
          "TRUSTED_PROXIES must list addresses or ranges, as in 127.0.0.1,10.0.0.0/8, not " + text);
    }
    return range.toPrefixBlock();
  }

  private static Stream<String> entriesOf(String list) {
    return Arrays.stream(list.split(",", -1)).map(String::strip).filter(entry -> !entry.isEmpty());
  }
}
