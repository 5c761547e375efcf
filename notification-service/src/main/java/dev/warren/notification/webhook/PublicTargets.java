package dev.warren.notification.webhook;

import inet.ipaddr.HostName;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressNetwork;
import inet.ipaddr.IPAddressString;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;

/**
 * Resolves a webhook's host, and refuses it unless it is public or listed. The client connects to
 * the very addresses that were judged here, so a name cannot change its meaning in between.
 */
final class PublicTargets extends SystemDefaultDnsResolver {
  // Of IPv6, all but the global range is refused, and within it those that carry an IPv4 address.
  private static final IPAddress GLOBAL_V6 = range("2000::/3");
  private static final List<IPAddress> NOT_PUBLIC =
      Stream.of(
              "0.0.0.0/8",
              "10.0.0.0/8",
              "100.64.0.0/10",
              "127.0.0.0/8",
              "168.63.129.16", // Azure's platform services
              "169.254.0.0/16",
              "172.16.0.0/12",
              "192.0.0.0/24",
              "192.168.0.0/16",
              "198.18.0.0/15",
              "224.0.0.0/3",
              "2001::/32",
              "2002::/16")
          .map(PublicTargets::range)
          .toList();

  private final List<HostName> allowed;

  PublicTargets(List<String> allowedHosts) {
    allowed =
        allowedHosts.stream()
            .filter(text -> !text.isBlank())
            .map(text -> new HostName(text.strip()))
            .toList();
    for (HostName entry : allowed) {
      if (!entry.isValid()
          || entry.getService() != null
          || (entry.isAddressString() && !entry.isAddress())) {
        throw new IllegalArgumentException(
            "WEBHOOK_ALLOWED_HOSTS takes names, addresses and ranges, as in shop.internal:8080,10.0.0.0/8; not "
                + entry);
      }
    }
  }

  @Override
  public List<InetSocketAddress> resolve(String host, int port) throws UnknownHostException {
    var targets = new ArrayList<InetSocketAddress>();
    for (InetAddress address : resolve(host)) {
      if (permits(host, address, port)) {
        targets.add(new InetSocketAddress(address, port));
      }
    }
    if (targets.isEmpty()) {
      throw new Refused(
          host + " is not a public address; to allow it, list it in WEBHOOK_ALLOWED_HOSTS");
    }
    return targets;
  }

  boolean permits(String host, InetAddress resolved, int port) {
    IPAddress address = new IPAddressNetwork.IPAddressGenerator().from(resolved.getAddress());
    boolean isPublic =
        (address.isIPv4() || GLOBAL_V6.contains(address))
            && NOT_PUBLIC.stream().noneMatch(range -> range.contains(address));
    return isPublic
        || allowed.stream()
            .filter(entry -> entry.getPort() == null || entry.getPort() == port)
            .anyMatch(entry ->
                entry.isAddress()
                    ? entry.asAddress().toPrefixBlock().contains(address)
                    : entry.getHost().equalsIgnoreCase(host));
  }

  private static IPAddress range(String text) {
    return new IPAddressString(text).getAddress();
  }

  private static final class Refused extends UnknownHostException {
    Refused(String message) {
      super(message);
    }
  }
}
