package dev.warren.baseline;

import java.util.ArrayList;
import java.util.List;
import org.springframework.amqp.core.BindingBuilder;
import org.springframework.amqp.core.Declarable;
import org.springframework.amqp.core.Declarables;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.core.TopicExchange;
import org.springframework.amqp.support.converter.JacksonJsonMessageConverter;
import org.springframework.amqp.support.converter.MessageConverter;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Runs twice, each time on its own database: with the profile {@code orders}, and {@code mail}. */
@SpringBootApplication
public class BaselineApplication {
  static final String EXCHANGE = "baseline";
  static final String PLACED = "baseline.placed";
  static final String CONFIRMED = "baseline.confirmed";

  public static void main(String[] args) {
    // Or Jakarta Mail searches the class path for each part of each mail.
    System.setProperty(
        "jakarta.mail.util.StreamProvider", "org.eclipse.angus.mail.util.MailStreamProvider");
    SpringApplication.run(BaselineApplication.class, args);
  }

  @Bean
  MessageConverter messagesAsJson() {
    return new JacksonJsonMessageConverter(BaselineApplication.class.getPackageName());
  }

  @Bean
  Declarables queues() {
    var exchange = new TopicExchange(EXCHANGE);
    var parts = new ArrayList<Declarable>(List.of(exchange));
    for (String name : List.of(PLACED, CONFIRMED)) {
      var queue = QueueBuilder.durable(name).quorum().build();
      parts.add(queue);
      parts.add(BindingBuilder.bind(queue).to(exchange).with(name));
    }
    return new Declarables(parts);
  }
}
