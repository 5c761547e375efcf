package dev.warren.notification.smtp;

import dev.warren.notification.compose.Sender;
import dev.warren.runtime.Dependency;
import java.time.Clock;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;

/** Two sets of connections to the one mail server, so that a sale never delays a reset link. */
@Configuration(proxyBeanMethods = false)
class MailServers {
  @Bean
  @Primary
  MailServer mailServer(SmtpSettings settings, Sender sender, Clock clock) {
    var lane = new MailServer.Lane("mail server", settings.connections(), false);
    return new MailServer(lane, settings, sender, clock);
  }

  @Bean(MailServer.FOR_RESET_LINKS)
  MailServer resetMailServer(SmtpSettings settings, Sender sender, Clock clock) {
    var lane =
        new MailServer.Lane("mail server for reset links", settings.resetConnections(), true);
    return new MailServer(lane, settings, sender, clock);
  }

  @Bean
  Dependency mailServerDependency(MailServer server) {
    return server.dependency();
  }

  @Bean
  Dependency resetMailServerDependency(@Qualifier(MailServer.FOR_RESET_LINKS) MailServer server) {
    return server.dependency();
  }
}
