package dev.warren.password;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** Starts password-service. */
@SpringBootApplication
@ConfigurationPropertiesScan
public class PasswordApplication {
  public static void main(String[] args) {
    SpringApplication.run(PasswordApplication.class, args);
  }
}
