package dev.warren.runtime.boot;

import ch.qos.logback.classic.Logger;
import dev.warren.runtime.ServiceName;
import dev.warren.runtime.Spans;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@AutoConfiguration
@EnableConfigurationProperties(Spans.Settings.class)
@Import(Spans.class)
class BasicsConfiguration {
  @Bean
  ServiceName serviceName(@Value("${spring.application.name}") String name) {
    return new ServiceName(name);
  }

  /** Ticks in milliseconds, so that a time reads the same after it was stored. */
  @Bean
  Clock clock() {
    return Clock.tickMillis(ZoneOffset.UTC);
  }

  @Bean
  ZoneId shopTimeZone(@Value("${shop.time-zone}") String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("SHOP_TIME_ZONE must be a zone such as Europe/Berlin", e);
    }
  }

  @Bean
  LogBuffer logBuffer() {
    return new LogBuffer((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME));
  }
}
