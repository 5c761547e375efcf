package dev.warren.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.warren.launcher.Listener;
import dev.warren.launcher.Ports;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** An SMTP server on loopback whose every reply a test can replace. */
public final class ScriptedSmtp implements AutoCloseable {
  /** In place of a reply: close the connection. */
  public static final String HANG_UP = "hang up";

  /** In place of a reply: say nothing more. */
  public static final String STALL = "stall";

  private final int port = Ports.free();
  private volatile Listener listener = new Listener(port, this::converse);
  private final Queue<RawMail> taken = new ConcurrentLinkedQueue<>();
  private volatile Function<Step, String> script = _ -> null;

  public ScriptedSmtp() throws IOException {}

  /** After {@link #close}, comes back on the same port. */
  public void reopen() throws IOException {
    if (listener.isClosed()) {
      listener = new Listener(port, this::converse);
    }
  }

  public int port() {
    return port;
  }

  /** Sets what answers each step; null stands for the usual reply. */
  public void script(Function<Step, String> script) {
    this.script = script;
  }

  /** The mails whose end has come, other than those that were then refused. */
  public List<RawMail> takenFor(String addressSuffix) {
    return taken.stream().filter(mail -> mail.recipient().endsWith(addressSuffix)).toList();
  }

  public void dropConnections() {
    listener.cutConnections();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void converse(Socket socket) throws IOException {
    var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    String recipient = "";
    String mail = "";
    int mailsBefore = 0;
    for (String line = "GREETING"; line != null; ) {
      String verb = line.split(" ", 2)[0];
      if (verb.equals("RCPT")) {
        recipient = line.substring(line.indexOf('<') + 1, line.indexOf('>'));
      }
      String reply =
          requireNonNullElse(
              script.apply(new Step(verb, new RawMail(recipient, mail), mailsBefore, in.ready())),
              usualReply(verb));
      if (verb.equals(".") && !reply.matches("[45].*")) {
        taken.add(new RawMail(recipient, mail));
        mailsBefore++;
      }
      if (reply.equals(STALL)) {
        in.transferTo(java.io.Writer.nullWriter());
      }
      if (reply.equals(STALL) || reply.equals(HANG_UP)) {
        return;
      }
      socket.getOutputStream().write((reply + "\r\n").getBytes(UTF_8));
      if (reply.startsWith("421") || reply.startsWith("221")) {
        return;
      }
      mail = reply.startsWith("354") ? readMail(in) : "";
      line = mail.isEmpty() ? in.readLine() : ".";
    }
  }

  private static String readMail(BufferedReader in) throws IOException {
    var mail = new StringBuilder();
    for (String line = in.readLine(); !".".equals(line); line = in.readLine()) {
      if (line == null) {
        throw new IOException("the client left in the middle of a mail");
      }
      mail.append(line).append('\n');
    }
    return mail.toString();
  }

  private static String usualReply(String verb) {
    return switch (verb) {
      case "GREETING" -> "220 ready";
      case "EHLO" -> "250-hello\r\n250 PIPELINING";
      case "DATA" -> "354 go on";
      case "QUIT" -> "221 bye";
      default -> "250 ok";
    };
  }

  /**
   * A point at which the server answers.
   *
   * @param verb a command, {@code GREETING}, or {@code .} for the end of a mail
   * @param mail as far as it has come
   * @param mailsBefore how many mails this connection has carried
   * @param moreHasCome whether the client has gone on without waiting for this reply
   */
  public record Step(String verb, RawMail mail, int mailsBefore, boolean moreHasCome) {
    public String recipient() {
      return mail.recipient();
    }

    public boolean is(String wanted, String addressSuffix) {
      return verb.equals(wanted) && recipient().endsWith(addressSuffix);
    }
  }
}
