package dev.warren.notification.compose;

import static java.util.Objects.requireNonNullElse;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Makes the message, with a text and an HTML part, from a draft. */
@Component
public class Composer {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("EEE, d MMM yyyy HH:mm:ss Z", Locale.US).withZone(ZoneOffset.UTC);

  private final Templates templates = new Templates();
  private final Session session;
  private final Clock clock;
  private final String from;
  private final Optional<String> replyTo;
  private final String domain;
  private final Map<String, String> shop;

  Composer(Sender sender, Clock clock) {
    var properties = new Properties();
    properties.setProperty("mail.mime.allowutf8", "true");
    this.session = Session.getInstance(properties);
    this.clock = clock;
    this.from = Headers.mailbox(sender.mailbox());
    this.replyTo = sender.replyMailbox().map(Headers::mailbox);
    this.domain = sender.address().substring(sender.address().lastIndexOf('@') + 1);
    this.shop =
        Map.of(
            "name", requireNonNullElse(sender.mailbox().name(), domain),
            "contact", sender.replyMailbox().orElse(sender.mailbox()).address());
  }

  public String subjectOf(Draft draft) {
    return render(draft, "subject.ftl");
  }

  /** The id makes the Message-ID, so that a repeat after a crash can be known for one. */
  public Letter compose(UUID id, Draft draft, String subject) {
    try {
      var message = new MimeMessage(session);
      message.setContent(
          new MimeMultipart(
              "alternative",
              part("text/plain", render(draft, "text.ftl")),
              part("text/html", render(draft, "html.ftlh"))));
      message.setHeader("Date", DATE.format(clock.instant()));
      message.saveChanges();
      message.setHeader("Message-ID", "<" + id + "@" + domain + ">");
      message.setHeader("From", from);
      if (replyTo.isPresent()) {
        message.setHeader("Reply-To", replyTo.get());
      }
      message.setHeader("To", Headers.mailbox(draft.to()));
      message.setHeader("Subject", Headers.text(subject));
      message.setHeader("Auto-Submitted", "auto-generated");
      return new Letter(Headers.onTheWire(draft.to().address()), message);
    } catch (MessagingException e) {
      throw new IllegalStateException(e);
    }
  }

  private String render(Draft draft, String file) {
    var variables = new HashMap<>(draft.variables());
    variables.put("shop", shop);
    return templates.render(draft.template(), file, variables);
  }

  private static MimeBodyPart part(String type, String content) throws MessagingException {
    var part = new MimeBodyPart();
    part.setText(content, "UTF-8", type.substring(5));
    part.setHeader("Content-Transfer-Encoding", "quoted-printable");
    return part;
  }
}
