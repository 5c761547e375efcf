package dev.warren.password.store;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads settings that hold a URL. */
public final class WebAddresses {
  private static final Logger log = LoggerFactory.getLogger(WebAddresses.class);
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

  private WebAddresses() {}

  public static boolean isLoopback(URI url) {
    return LOOPBACK.matcher(url.getHost()).matches();
  }

  /** The refusal does not quote the text, which may hold a login. */
  public static URI parse(String setting, String text) {
    try {
      var url = new URI(text.strip());
      if (String.valueOf(url.getScheme()).matches("https?")
          && url.getHost() != null
          && url.getUserInfo() == null) {
        if (url.getScheme().equals("http") && !isLoopback(url)) {
          log.warn("{} is not https, so passwords cross the network in the clear", setting);
        }
        return url;
      }
    } catch (URISyntaxException _) {
      // Refused below, like any other.
    }
    throw new IllegalArgumentException(
        setting + " must be a URL such as https://shop.example.com/account, with no login in it");
  }
}
