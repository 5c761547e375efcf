package dev.warren.notification.sending;

import dev.warren.notification.smtp.MailServer;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.ExternalHandler;
import dev.warren.runtime.Outcome;
import java.util.List;
import java.util.Optional;

/** Handles a type of message by sending one mail for each. */
public abstract class MailHandler<T> implements ExternalHandler<T> {
  private final Mailer mailer;
  private final MailServer server;

  protected MailHandler(Mailer mailer, MailServer server) {
    this.mailer = mailer;
    this.server = server;
  }

  protected abstract Mail mailFor(Envelope<T> message);

  @Override
  public final List<Outcome> handle(List<Envelope<T>> batch) {
    return mailer.send(server, batch.stream().map(this::mailFor).toList());
  }

  @Override
  public final List<Dependency> dependencies() {
    return mailer.dependenciesOf(server);
  }

  @Override
  public Optional<String> staleBecause(Envelope<T> message) {
    Mail mail = mailFor(message);
    if (mail.outdated().getAsBoolean()) {
      return Optional.of("The mail has expired, or is no longer true");
    }
    return mailer.wasResent(mail) ? Optional.of("The mail has been resent") : Optional.empty();
  }
}
