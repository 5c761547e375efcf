package dev.warren.notification.smtp;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How one try at handing over a mail ended.
 *
 * @param code the server's status code, or 0 if it gave none
 * @param text the server's words, which may quote the mail, or else what went wrong
 * @param secret whether the text serves only to tell the kind of reply, and is never shown
 */
public record Reply(Stage stage, int code, String text, boolean secret) {
  // Postfix and Exim save their objections to the sender, and to relaying, for the recipient step.
  private static final Pattern ABOUT_SENDER =
      Pattern.compile(
          "(?i)5\\d\\d[ -](5\\.(1\\.[78]|[37]\\.\\d+)\\b|.*sender address rejected|(?!5\\.[12]\\.).*\\b(relay(ing)?|sender|authenticat\\w+) ).*");
  // An enhanced code is believed. Without one, only plain words count: a 550 alone may be a spam
  // filter's.
  private static final Pattern UNKNOWN_MAILBOX =
      Pattern.compile(
          "(?i)5\\d\\d[ -](5\\.1\\.(1|6|10)\\b|(?![45]\\.\\d+\\.\\d).*\\b(no such (user|mailbox|recipient)|(user|mailbox|recipient) (unknown|not found|does not exist)|unknown (user|mailbox|recipient))\\b).*");
  private static final Pattern QUOTA = Pattern.compile("\\d{3}[ -]5\\.4\\.5\\b.*");
  private static final Set<Integer> MAILBOX_CODES = Set.of(501, 550, 551, 553, 556);
  private static final int CLOSING = 421;

  Reply(Stage stage, int code, String text) {
    this(stage, code, text, false);
  }

  /** The text as it may be recorded. */
  public String words() {
    if (!secret) {
      return text;
    }
    return code > 0 ? String.valueOf(code) : "no valid reply";
  }

  public boolean isAccepted() {
    return stage == Stage.ACCEPTED;
  }

  /** Whether this address can never get the mail. Many a 5xx is about the sender instead. */
  public boolean isMailboxRefused() {
    return stage == Stage.ADDRESS
        || (stage == Stage.RECIPIENT
            && MAILBOX_CODES.contains(code)
            && !isAboutSender()
            && !isQuotaSpent());
  }

  /** Whether the server says that no such mailbox exists, and not merely that it takes no mail. */
  public boolean isMailboxUnknown() {
    return stage == Stage.RECIPIENT
        && isMailboxRefused()
        && UNKNOWN_MAILBOX.matcher(text).matches();
  }

  /** What happened, with nothing that the server may have quoted. */
  public String summary() {
    String at = stage.name().toLowerCase(Locale.ROOT);
    return code == 0 ? "SMTP failed at " + at + ": " + words() : "SMTP " + code + " at " + at;
  }

  @Override
  public String toString() {
    return summary();
  }

  /** A connection that is being opened has seen no mail, and its failure needs explaining. */
  Reply asSecret() {
    return new Reply(stage, code, text, stage != Stage.CONNECT && stage != Stage.ADDRESS);
  }

  boolean isAboutSender() {
    return ABOUT_SENDER.matcher(text).matches();
  }

  boolean isQuotaSpent() {
    return QUOTA.matcher(text).matches();
  }

  /** Whether the connection ended while the mail had certainly not been taken. */
  boolean isConnectionLost() {
    return code == CLOSING || (code == 0 && stage != Stage.END_OF_DATA && stage != Stage.HELD_BACK);
  }

  /** The step that a try had reached. */
  public enum Stage {
    CONNECT,
    /** Checking that the server can carry the address at all. */
    ADDRESS,
    SENDER,
    RECIPIENT,
    DATA,
    /** Waiting for the record of the mail before. No content has left. */
    HELD_BACK,
    END_OF_DATA,
    ACCEPTED
  }
}
