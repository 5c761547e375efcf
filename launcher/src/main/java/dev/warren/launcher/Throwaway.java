package dev.warren.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;

/** A temporary folder that goes when this process ends. Its logs stay unless all went well. */
public final class Throwaway {
  private final Path folder;
  private final Deque<AutoCloseable> users = new ConcurrentLinkedDeque<>();
  private volatile boolean wentWell;

  public Throwaway(String name) throws IOException {
    folder = Files.createTempDirectory("warren-" + name + "-");
    Runtime.getRuntime().addShutdownHook(new Thread(this::clear));
  }

  public Path folder() {
    return folder;
  }

  /** Has it closed before the folder goes, and before those that were added earlier. */
  public <T extends AutoCloseable> T closing(T user) {
    users.addFirst(user);
    return user;
  }

  public void wentWell() {
    wentWell = true;
  }

  private void clear() {
    Path logs = folder.resolve("logs");
    try {
      for (AutoCloseable user : users) {
        user.close();
      }
      try (Stream<Path> parts = Files.list(folder)) {
        parts.filter(part -> !part.equals(logs)).toList().forEach(Folders::delete);
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
    if (wentWell || !Files.exists(logs)) {
      Folders.delete(folder);
    } else {
      System.err.println("The logs are in " + logs);
    }
  }
}
