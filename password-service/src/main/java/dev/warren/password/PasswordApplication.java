package dev.warren.password;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Starts password-service. */
@SpringBootApplication
public class PasswordApplication {
  public static void main(String[] args) {
    SpringApplication.run(PasswordApplication.class, args);
  }
}
