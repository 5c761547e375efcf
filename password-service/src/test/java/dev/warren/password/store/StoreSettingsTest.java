package dev.warren.password.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class StoreSettingsTest {
  private static final Map<String, String> SQL =
      Map.of(
          "account.sql.url", "jdbc:mysql://db/shop",
          "account.sql.lookup", "select id, email from users where email = :email",
          "account.sql.update", "update users set password = :hash where id = :id",
          "account.sql.hash", "bcrypt-2y");
  private static final Map<String, String> HTTP =
      Map.of(
          "account.http.lookup-url", "https://shop.example/lookup",
          "account.http.set-password-url", "https://shop.example/set",
          "account.http.secret", "whsec_" + "A".repeat(32));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sql.url               | postgres://db/shop
          sql.lookup            | select id, email from users where email = ?
          sql.update            | update users set password = :hash
          sql.hash              | ''
          http.lookup-url       | https://shop:hunter2@shop.example/lookup
          http.set-password-url | ''
          http.secret           | hunter2
          timeout               | 10m
          """)
  void aMissingOrWrongSettingIsNamedAndNotQuoted(String name, String value) {
    var settings = new HashMap<>(name.startsWith("sql") ? SQL : HTTP);
    settings.put("account." + name, value);

    assertThatThrownBy(() -> bind(settings))
        .rootCause()
        .hasMessageStartingWith("ACCOUNT_" + name.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"))
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theSettingsThatAreThereChooseTheStore() {
    var both = new HashMap<>(SQL);
    both.putAll(HTTP);
    assertThatThrownBy(() -> bind(both)).rootCause().hasMessageContaining("not both");
    assertThat(bind(SQL).sql().isSet()).isTrue();
    assertThat(bind(HTTP).http().isSet()).isTrue();

    both.replaceAll((_, _) -> "");
    assertThat(bind(both).isShopsOwn()).isFalse();
  }

  private static StoreSettings bind(Map<String, String> settings) {
    return new Binder(new MapConfigurationPropertySource(settings))
        .bindOrCreate("account", StoreSettings.class);
  }
}
