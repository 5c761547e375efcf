package dev.warren.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** A service's jar, unpacked and with an archive of its classes. That saves a third of a start. */
record Unpacked(Path project, Path jar) {

  List<String> command() {
    return java("-XX:SharedArchiveFile=" + archive());
  }

  /** Does the work once for each build and JVM. */
  void prepare() {
    Path receipt = folder().resolve("prepared");
    try (var lock =
        FileChannel.open(
            jar.resolveSibling("unpacked.lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock();
      String wanted =
          command()
              + " "
              + Runtime.version()
              + " "
              + Files.getLastModifiedTime(jar)
              + " "
              + Files.getLastModifiedTime(options());
      if (Files.exists(receipt) && Files.readString(receipt).equals(wanted)) {
        return;
      }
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
      run(
          java(
              "@" + project.resolve("deploy/training.options"),
              "-XX:ArchiveClassesAtExit=" + archive()));
      Files.writeString(receipt, wanted);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(List<String> command) throws IOException {
    var program = new ProcessBuilder(command);
    program.environment().clear();
    Commands.run("unpack " + jar.getFileName(), program, "");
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
    return folder().resolve("classes.jsa");
  }
}
