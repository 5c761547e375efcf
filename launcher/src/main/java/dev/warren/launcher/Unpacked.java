package dev.warren.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** A jar, unpacked and with an archive of its classes. That saves much of a start. */
public record Unpacked(Path project, Path jar) {
  public List<String> command() {
    return Files.exists(archive()) ? java("-XX:AOTCache=" + archive()) : java();
  }

  public void extract() {
    Folders.delete(folder());
    run(
        List.of(
            Child.JAVA,
            "-Djarmode=tools",
            "-jar",
            jar.toString(),
            "extract",
            "--destination",
            folder().toString()));
  }

  /** Extracts and archives a service, once for each build, JVM and set of options. */
  void archiveClasses() {
    Path receipt = folder().resolve("prepared");
    Path training = project.resolve("deploy/training.options");
    try (var lock =
        FileChannel.open(
            jar.resolveSibling("unpacked.lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock();
      String wanted =
          java()
              + " "
              + Runtime.version()
              + " "
              + Files.getLastModifiedTime(jar)
              + Files.readString(options())
              + Files.readString(training);
      if (Files.exists(receipt) && Files.readString(receipt).equals(wanted)) {
        return;
      }
      extract();
      try {
        run(java("@" + training, "-XX:AOTCacheOutput=" + archive()));
      } catch (LaunchException _) {
        // Some JVMs cannot archive. If the service itself is at fault, its start will say so.
        System.err.println(
            jar.getFileName() + " has no archive of its classes, and starts more slowly");
      }
      Files.writeString(receipt, wanted);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(List<String> command) {
    var program = new ProcessBuilder(command);
    program.environment().clear();
    program.environment().put("LC_ALL", "C.UTF-8");
    try {
      Commands.run("unpack " + jar.getFileName(), program, "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<String> java(String... further) {
    var command = new ArrayList<>(List.of(Child.JAVA, "@" + options()));
    command.addAll(List.of(further));
    command.addAll(List.of("-jar", folder().resolve(jar.getFileName()).toString()));
    return command;
  }

  private Path options() {
    return project.resolve("deploy/jvm.options");
  }

  private Path folder() {
    return jar.resolveSibling("unpacked");
  }

  private Path archive() {
    return folder().resolve("classes.aot");
  }
}
