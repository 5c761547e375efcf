package dev.warren.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** RabbitMQ, PostgreSQL and Mailpit from conda-forge, installed into the project on first use. */
record Tools(Path prefix) {
  private static final List<String> PACKAGES =
      List.of("rabbitmq-server=4.2", "postgresql=18", "mailpit=1.30");
  private static final List<String> INSTALLERS = List.of("micromamba", "mamba", "conda");

  static Tools install(Path project) throws IOException {
    Path home = Files.createDirectories(project.resolve(".tools"));
    var tools = new Tools(home.resolve("env"));
    Path receipt = home.resolve("installed");
    // An installation has its own path compiled in, so a project that was moved needs a new one.
    String wanted = tools.prefix + " " + PACKAGES;
    try (var lock =
        FileChannel.open(
            home.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      if (!Files.exists(receipt) || !Files.readString(receipt).equals(wanted)) {
        tools.installPackages();
        Files.writeString(receipt, wanted);
      }
    }
    return tools;
  }

  /** A command with an environment of its own, so that none of Warren's settings can reach it. */
  ProcessBuilder command(List<String> wrapper, String program, String... arguments) {
    var command = new ArrayList<>(wrapper);
    command.add(prefix.resolve("bin").resolve(program).toString());
    command.addAll(List.of(arguments));
    var builder = new ProcessBuilder(command).directory(new File("/"));
    builder.environment().clear();
    builder
        .environment()
        .put("PATH", prefix.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    builder.environment().put("LANG", "C.UTF-8");
    return builder;
  }

  ProcessBuilder command(String program, String... arguments) {
    return command(List.of(), program, arguments);
  }

  private void installPackages() throws IOException {
    String installer =
        INSTALLERS.stream()
            .filter(name -> Commands.succeeds(new ProcessBuilder(name, "--version")))
            .findFirst()
            .orElseThrow(() ->
                new LaunchException(
                    "Warren needs RabbitMQ, PostgreSQL and Mailpit. Start a Docker engine, or"
                        + " put micromamba, mamba or conda on PATH to have them installed."));
    System.out.println("Installing RabbitMQ, PostgreSQL and Mailpit into .tools with " + installer);
    Folders.delete(prefix);
    var command = new ArrayList<>(List.of(installer, "create", "--yes", "--quiet"));
    command.addAll(
        List.of("--prefix", prefix.toString(), "--override-channels", "-c", "conda-forge"));
    command.addAll(PACKAGES);
    Commands.run("install " + PACKAGES, new ProcessBuilder(command), "");
  }
}
