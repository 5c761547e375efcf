package dev.warren.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/** Runs short commands to their end. */
final class Commands {
  private Commands() {}

  /** Throws, with the command's output, unless it succeeds. */
  static void run(String purpose, ProcessBuilder command, String input) throws IOException {
    Result result = resultOf(command, input);
    if (result.status() != 0) {
      throw new LaunchException("Could not " + purpose + ":\n" + result.output());
    }
  }

  static boolean succeeds(ProcessBuilder command) {
    try {
      return resultOf(command, "").status() == 0;
    } catch (IOException _) {
      return false;
    }
  }

  private static Result resultOf(ProcessBuilder command, String input) throws IOException {
    Process process = command.redirectErrorStream(true).start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.onExit().join().exitValue(), output);
  }

  private record Result(int status, String output) {}
}
