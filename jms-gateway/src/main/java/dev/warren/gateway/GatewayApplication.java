package dev.warren.gateway;

import dev.warren.memory.HeapTrim;
import java.time.Clock;
import java.time.ZoneOffset;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Starts jms-gateway. */
@SpringBootApplication
@EnableConfigurationProperties(JmsSettings.class)
@Import(HeapTrim.class)
public class GatewayApplication {
  public static void main(String[] args) {
    // Nothing here asks a message for its object, but its toString does. That may load no class.
    System.setProperty("org.apache.activemq.SERIALIZABLE_PACKAGES", "none");
    SpringApplication.run(GatewayApplication.class, args);
  }

  @Bean
  Clock clock() {
    return Clock.tickMillis(ZoneOffset.UTC);
  }
}
