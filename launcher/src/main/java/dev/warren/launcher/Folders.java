package dev.warren.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;

/** Folders that hold data and secrets. */
public final class Folders {
  private Folders() {}

  /** Creates a folder that only its owner can enter. */
  static Path secluded(Path folder) throws IOException {
    return with(folder, "rwx------");
  }

  /** Creates a folder that others cannot list, but that PostgreSQL's user can pass through. */
  static Path passable(Path folder) throws IOException {
    return with(folder, "rwx--x--x");
  }

  public static void delete(Path folder) {
    if (!Files.exists(folder)) {
      return;
    }
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path with(Path folder, String permissions) throws IOException {
    Files.createDirectories(folder);
    return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString(permissions));
  }
}
