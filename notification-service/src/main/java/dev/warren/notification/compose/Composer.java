package dev.warren.notification.compose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Makes the message from a draft. Every mail has the same two parts, so it is written out directly:
 * Jakarta Mail's general MIME model took as much time as the whole SMTP exchange.
 */
@Component
public class Composer {
  private static final String CRLF = "\r\n";
  // Base64 has neither "-" nor "_", so no content can be taken for this.
  private static final String BOUNDARY = "=_warren";
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("EEE, d MMM yyyy HH:mm:ss Z", Locale.US).withZone(ZoneOffset.UTC);

  private final Templates templates;

  private final Clock clock;
  private final String fixedHeaders;
  private final String domain;

  Composer(Templates templates, Sender sender, Clock clock) {
    this.templates = templates;

    this.clock = clock;
    this.fixedHeaders =
        header("From", Headers.mailbox(sender.mailbox()))
            + sender.replyMailbox().map(to -> header("Reply-To", Headers.mailbox(to))).orElse("")
            + header("Auto-Submitted", "auto-generated")
            + header("MIME-Version", "1.0")
            + header("Content-Type", "multipart/alternative; boundary=\"" + BOUNDARY + "\"");
    this.domain = sender.domain();
  }

  /**
   * The id makes the Message-ID, so that a repeat after a crash can be known for one.
   *
   * @param subject as the mail's record has it, or empty to have it rendered
   */
  public Letter compose(UUID id, Draft draft, String subject, @Nullable String traceparent) {
    Templates.Rendered mail = templates.render(draft, subject);
    var text = new StringBuilder(fixedHeaders);
    text.append(header("Date", DATE.format(clock.instant())))
        .append(header("Message-ID", "<" + id + "@" + domain + ">"))
        .append(header("To", Headers.mailbox(draft.to())))
        .append(header("Subject", Headers.text(mail.subject())));
    if (traceparent != null) {
      text.append(header("Traceparent", traceparent));
    }
    var pieces = new ArrayList<>(List.of(text.toString().getBytes(UTF_8)));
    pieces.addAll(part("text/plain", mail.text().lines().collect(joining(CRLF))));
    if (mail.html() != null) {
      pieces.addAll(part("text/html", mail.html()));
    }
    pieces.add((CRLF + "--" + BOUNDARY + "--" + CRLF).getBytes(UTF_8));
    return new Letter(Headers.onTheWire(draft.to().address()), pieces);
  }

  private static List<byte[]> part(String type, String content) {
    String head =
        CRLF
            + "--"
            + BOUNDARY
            + CRLF
            + header("Content-Type", type + "; charset=UTF-8")
            + header("Content-Transfer-Encoding", "base64")
            + CRLF;
    return List.of(head.getBytes(UTF_8), Base64.getMimeEncoder().encode(content.getBytes(UTF_8)));
  }

  private static String header(String name, String value) {
    return name + ": " + value + CRLF;
  }
}
