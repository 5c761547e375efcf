package dev.warren.password.page;

import dev.warren.password.store.WebAddresses;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What the pages say of the shop, set by the {@code SHOP_*} variables. Empty counts as unset.
 *
 * @param loginUrl where a customer goes to sign in
 */
@ConfigurationProperties("shop")
record ShopSettings(@DefaultValue("") String name, @DefaultValue("") String loginUrl) {
  ShopSettings {
    if (!loginUrl.isBlank()) {
      loginUrl = WebAddresses.parse("SHOP_LOGIN_URL", loginUrl).toASCIIString();
    }
  }
}
