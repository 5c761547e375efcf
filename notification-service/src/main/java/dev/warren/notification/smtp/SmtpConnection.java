package dev.warren.notification.smtp;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.warren.notification.compose.Letter;
import dev.warren.runtime.Causes;
import dev.warren.runtime.Packets;
import jakarta.mail.Address;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.URLName;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/** One kept connection. It opens on first use and knows how far each mail got. One thread only. */
final class SmtpConnection extends SMTPTransport {
  private static final String SMTPUTF8 = "SMTPUTF8";
  private static final String PIPELINING = "PIPELINING";
  private static final Duration PATIENCE_FOR_RECEIPT = Duration.ofSeconds(1);

  private final SmtpSettings settings;
  private final Queue<String> sentAhead = new ArrayDeque<>();
  private String recipient = "";
  private String mailFrom = "";
  private String nextRecipient = "";
  private Receipt lastReceipt = Receipt.NONE;
  private boolean open;
  private boolean needsUtf8;
  private Reply.Stage stage = Reply.Stage.CONNECT;

  SmtpConnection(Session session, SmtpSettings settings) {
    super(session, new URLName("smtp", settings.host(), settings.port(), null, null, null));
    this.settings = settings;
  }

  /** Whether the connection has been used and kept. Asking the server would cost a round trip. */
  boolean isKept() {
    return open;
  }

  /**
   * Whether the envelope of a further mail has gone out, so that the server waits for that mail.
   */
  boolean hasBegunNext() {
    return !sentAhead.isEmpty();
  }

  /** Until this is written, the next mail gets no further than its envelope. */
  void holdNextMailFor(Receipt receipt) {
    lastReceipt = receipt;
  }

  void awaitLastReceipt() {
    lastReceipt.awaitWritten();
  }

  /**
   * @param next the recipient of the mail that is to follow at once, if there is one
   */
  Reply send(Letter letter, @Nullable String next) {
    return converse(
        letter.recipient(),
        () -> {
          needsUtf8 = !isAscii(recipient);
          // The next mail can reuse this one's MAIL command only if neither asks for SMTPUTF8.
          nextRecipient = next != null && !needsUtf8 && isAscii(next) ? next : "";
          if (needsUtf8 && !supportsExtension(SMTPUTF8)) {
            // A kept connection may speak for a server that is gone, so a new one has the last
            // word.
            hangUp();
            return new Reply(
                Reply.Stage.ADDRESS, 0, "the address needs SMTPUTF8, which the mail server lacks");
          }
          var address = new InternetAddress();
          address.setAddress(recipient);
          sendMessage(new Finished(session, letter), new Address[] {address});
          return lastReply(Reply.Stage.ACCEPTED);
        });
  }

  /** Goes as far as a mail could without having a recipient. */
  Reply rehearse(String sender) {
    return converse(
        "",
        () -> {
          stage = Reply.Stage.SENDER;
          issueCommand("MAIL FROM:<" + sender + ">", 250);
          issueCommand("RSET", 250);
          return lastReply(Reply.Stage.ACCEPTED);
        });
  }

  void hangUp() {
    open = false;
    sentAhead.clear();
    try {
      close();
    } catch (MessagingException _) {
      // The socket is closed all the same, and no mail depends on the QUIT.
    }
  }

  private Reply converse(String to, Conversation conversation) {
    if (hasBegunNext() && !to.equals(nextRecipient)) {
      // After DATA, only hanging up takes an envelope back.
      hangUp();
    }
    recipient = to;
    try {
      if (!open) {
        stage = Reply.Stage.CONNECT;
        if (settings.tls() == SmtpSettings.Tls.IMPLICIT) {
          connect(SmtpSessions.openWithTls(session, settings));
        } else {
          connect();
        }
        open = true;
      }
      return conversation.run();
    } catch (MessagingException e) {
      Reply reply =
          getLastReturnCode() >= 400 ? lastReply(stage) : new Reply(stage, 0, Causes.describe(e));
      hangUp();
      return reply;
    }
  }

  /** The login comes from the settings: {@code connect} cannot take both it and a socket. */
  @Override
  protected synchronized boolean protocolConnect(
      String host, int port, @Nullable String user, @Nullable String password)
      throws MessagingException {
    boolean login = !settings.username().isEmpty();
    return super.protocolConnect(
        host, port, login ? settings.username() : null, login ? settings.password() : null);
  }

  private static boolean isAscii(String address) {
    return US_ASCII.newEncoder().canEncode(address);
  }

  private Reply lastReply(Reply.Stage reached) {
    return new Reply(reached, getLastReturnCode(), Causes.oneLine(getLastServerResponse()));
  }

  /** Asks for SMTPUTF8 only when it is needed: a mail marked so cannot pass every relay. */
  @Override
  public boolean supportsExtension(String extension) {
    return super.supportsExtension(extension) && (needsUtf8 || !extension.equals(SMTPUTF8));
  }

  /**
   * Where the server allows it (RFC 2920), a mail's three commands leave together, and with the end
   * of the mail before: one round trip in place of four. The transport still reads and judges each
   * reply in turn.
   */
  @Override
  protected void sendCommand(String command) throws MessagingException {
    boolean beginsMail = command.startsWith("MAIL FROM:") && !recipient.isEmpty();
    if (beginsMail) {
      mailFrom = command;
    }
    if (!command.equals(sentAhead.poll())) {
      sentAhead.clear();
      if (beginsMail && supportsExtension(PIPELINING)) {
        sentAhead.addAll(List.of("RCPT TO:<" + recipient + ">", "DATA"));
      } else if (command.equals(".") && !nextRecipient.isEmpty() && supportsExtension(PIPELINING)) {
        sentAhead.addAll(List.of(mailFrom, "RCPT TO:<" + nextRecipient + ">", "DATA"));
      }
      sendWithThoseAhead(command);
    }
    if (beginsMail) {
      awaitReceiptBriefly();
    }
  }

  private void sendWithThoseAhead(String first) throws MessagingException {
    String previous = first;
    for (String following : sentAhead) {
      String held = previous;
      Packets.withNextWrite(() -> super.sendCommand(held));
      previous = following;
    }
    super.sendCommand(previous);
  }

  /**
   * Here, and not just before the content, so that one wait serves for the server's replies too.
   */
  private void awaitReceiptBriefly() throws MessagingException {
    if (!lastReceipt.isWrittenWithin(PATIENCE_FOR_RECEIPT)) {
      stage = Reply.Stage.HELD_BACK;
      throw new MessagingException("the mail before it is not recorded yet");
    }
  }

  @Override
  protected void mailFrom() throws MessagingException {
    stage = Reply.Stage.SENDER;
    super.mailFrom();
  }

  @Override
  protected void rcptTo() throws MessagingException {
    stage = Reply.Stage.RECIPIENT;
    super.rcptTo();
    stage = Reply.Stage.DATA;
  }

  @Override
  protected void finishData() throws IOException, MessagingException {
    stage = Reply.Stage.END_OF_DATA;
    super.finishData();
  }

  /** Lets the transport send a message that is already written out. */
  private static final class Finished extends MimeMessage {
    private final Letter letter;

    Finished(Session session, Letter letter) {
      super(session);
      this.letter = letter;
    }

    @Override
    public void writeTo(OutputStream out, String @Nullable [] headersToLeaveOut)
        throws IOException {
      Packets.Writing<IOException> content =
          () -> {
            for (byte[] piece : letter.mime()) {
              out.write(piece);
            }
          };
      // The transport writes 8 KB at a time. What is held must leave room for the final dot and the
      // next envelope: a server may hang up between two writes, and its reply would be lost.
      if (letter.size() < Packets.MOST_BYTES_HELD * 3 / 4) {
        Packets.withNextWrite(content);
      } else {
        content.run();
      }
    }
  }

  private interface Conversation {
    Reply run() throws MessagingException;
  }
}
