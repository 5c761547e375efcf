package dev.warren.launcher.drill;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.warren.launcher.Certificate;
import dev.warren.launcher.Listener;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Waiting;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;

/** A mail server with TLS and a login that notes what it takes, and misbehaves on demand. */
final class MailSink implements AutoCloseable {
  private static final int MAILS_BEFORE_THROTTLING = 5;

  private final Arrivals arrivals;
  private final Listener listener;
  private volatile Mood mood = Mood.SOUND;

  MailSink(Arrivals arrivals, Certificate certificate) throws IOException {
    this.arrivals = arrivals;
    this.listener = new Listener(Ports.free(), socket -> converse(certificate.secure(socket)));
  }

  int port() {
    return listener.port();
  }

  void behave(Mood next) {
    mood = next;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  /** It never hangs up between taking a mail and saying so, so every repeat is Warren's doing. */
  private void converse(Socket socket) throws IOException {
    var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
    int taken = 0;
    for (String line = "GREETING"; line != null && mood != Mood.DOWN; line = in.readLine()) {
      if (mood == Mood.SLOW) {
        Waiting.pause(Duration.ofMillis(100));
      }
      if (line.startsWith("MAIL")
          && (mood == Mood.REFUSING_LOGIN
              || (mood == Mood.THROTTLING && taken >= MAILS_BEFORE_THROTTLING))) {
        say(socket, "421 4.7.0 connect again");
        return;
      }
      if (line.equals("DATA")) {
        say(socket, "354 go on");
        if (mood == Mood.HANGING_UP || !take(in)) {
          return;
        }
        taken++;
      }
      say(
          socket,
          switch (line.split(" ", 2)[0]) {
            case "GREETING" -> "220 drill";
            case "EHLO" -> "250-drill\r\n250-AUTH PLAIN\r\n250 PIPELINING";
            case "AUTH" -> mood == Mood.REFUSING_LOGIN ? "535 5.7.8 bad login" : "235 ok";
            case "QUIT" -> "221 bye";
            default -> "250 ok";
          });
    }
  }

  private boolean take(BufferedReader in) throws IOException {
    var headers = new HashMap<String, String>();
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      int colon = line.indexOf(": ");
      if (colon > 0) {
        headers.putIfAbsent(line.substring(0, colon), line.substring(colon + 2));
      } else if (line.equals(".")) {
        arrivals.mail(
            headers.getOrDefault("To", ""),
            headers.getOrDefault("Subject", ""),
            headers.getOrDefault("Message-ID", ""));
        return true;
      }
    }
    return false;
  }

  private static void say(Socket socket, String reply) throws IOException {
    socket.getOutputStream().write((reply + "\r\n").getBytes(ISO_8859_1));
  }

  enum Mood {
    SOUND,
    DOWN,
    SLOW,
    THROTTLING,
    REFUSING_LOGIN,
    HANGING_UP
  }
}
