package dev.warren.password.store;

import dev.warren.password.credential.Hashing;
import dev.warren.runtime.Dependency;
import java.time.Clock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;

/** Picks the store from the settings that are there, so that none can be set and go unused. */
@Configuration(proxyBeanMethods = false)
class StoreChoice {
  private static final Logger log = LoggerFactory.getLogger(StoreChoice.class);
  private static final String NOBODY = "nobody@warren.invalid";

  @Bean
  @Primary
  AccountStore accountStore(
      StoreSettings settings,
      @Qualifier(AccountStore.BUILT_IN) AccountStore builtIn,
      Hashing hashing,
      Clock clock) {
    AccountStore store = builtIn;
    if (settings.sql().isSet()) {
      store = new SqlStore(settings.sql(), settings.timeout(), hashing);
    } else if (settings.http().isSet()) {
      store = new HttpStore(settings.http(), settings.timeout(), clock);
    }
    log.info("Accounts are in the {}", store);
    return store;
  }

  @Bean(AccountStore.DEPENDENCY)
  Dependency accountStoreDependency(AccountStore store) {
    return new Dependency("account store", () -> store.find(NOBODY));
  }

  /** A wrong setting then shows in log and health before a customer meets it. */
  @Bean
  ApplicationRunner firstProbe(@Qualifier(AccountStore.DEPENDENCY) Dependency store) {
    return _ -> store.confirmOutage();
  }
}
