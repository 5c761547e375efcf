package dev.warren.runtime.boot;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Locale;
import java.util.function.Predicate;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ClassPathResource;

/** Adds the runtime's defaults below all other settings, and refuses to start without secrets. */
final class RuntimeEnvironment implements EnvironmentPostProcessor {
  private static final String SYSTEM = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;

  @Override
  public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication app) {
    try {
      new YamlPropertySourceLoader()
          .load("warren-runtime", new ClassPathResource("warren-runtime.yml"))
          .forEach(environment.getPropertySources()::addLast);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    preferOwnVariables(environment);
    requireSecrets(environment);
  }

  /** In order-service, {@code ORDER_ASYNC_X} counts as {@code ASYNC_X} and wins over it. */
  private static void preferOwnVariables(ConfigurableEnvironment environment) {
    String service = environment.getRequiredProperty("spring.application.name");
    String prefix = service.replace("-service", "").toUpperCase(Locale.ROOT) + "_";
    var own = new HashMap<String, Object>();
    environment
        .getSystemEnvironment()
        .forEach((name, value) -> {
          if (name.startsWith(prefix + "ASYNC_") || name.startsWith(prefix + "CONSUMER_")) {
            own.put(name.substring(prefix.length()), value);
          }
        });
    // Spring maps variable names to properties only in sources whose name ends like this.
    var source = new SystemEnvironmentPropertySource("own-" + SYSTEM, own);
    environment.getPropertySources().addBefore(SYSTEM, source);
  }

  private static void requireSecrets(ConfigurableEnvironment environment) {
    Predicate<String> blank = name -> environment.getProperty(name, "").isBlank();
    var missing = new ArrayList<String>();
    if (blank.test("warren.api-key")) {
      missing.add("WARREN_API_KEY");
    }
    if (blank.test("warren.admin-key")) {
      missing.add("WARREN_ADMIN_KEY");
    }
    // An empty password is a choice, for a database that authenticates in another way.
    if (!environment.containsProperty("spring.datasource.password")) {
      missing.add("SPRING_DATASOURCE_PASSWORD");
    }
    if (blank.test("spring.rabbitmq.password")
        && !environment.getProperty("spring.rabbitmq.addresses", "").contains("@")) {
      missing.add("RABBITMQ_PASSWORD");
    }
    for (String own :
        environment.getProperty("warren.own-secrets", String[].class, new String[0])) {
      if (blank.test(own)) {
        missing.add(own.replaceAll("[.-]", "_").toUpperCase(Locale.ROOT));
      }
    }
    if (!missing.isEmpty()) {
      throw new MissingSecrets.Failure(missing);
    }
  }
}
