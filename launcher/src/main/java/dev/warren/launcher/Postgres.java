package dev.warren.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;

/** Prepares a PostgreSQL server that listens on loopback and takes only passwords. */
final class Postgres {
  private static final String UNPRIVILEGED = "nobody";
  // Each instance keeps ten, and tests run over ten instances.
  private static final String MAX_CONNECTIONS = "300";

  private final Tools tools;
  private final Path home;
  private final List<String> asOwner;

  Postgres(Tools tools, Path home) throws IOException {
    this.tools = tools;
    this.home = Folders.secluded(home);
    this.asOwner = System.getProperty("user.name").equals("root") ? handOver() : List.of();
  }

  Child server(Configuration configuration, int port, Path logs) throws IOException {
    Path data = home.resolve("data");
    if (!Files.exists(data)) {
      initialise(configuration, data);
    }
    String number = String.valueOf(port);
    var server =
        tools.command(
            asOwner,
            "postgres",
            "-D",
            data.toString(),
            "-h",
            Ports.LOOPBACK,
            "-p",
            number,
            "-N",
            MAX_CONNECTIONS,
            "-k",
            "",
            "--shared_buffers=512MB",
            "--max_wal_size=4GB");
    var check = tools.command("pg_isready", "-h", Ports.LOOPBACK, "-p", number, "-U", "postgres");
    return new Child("postgres", server, "INT", logs, () -> Commands.succeeds(check));
  }

  /** Works under another name, so that an interrupted start leaves no half-made cluster. */
  private void initialise(Configuration configuration, Path data) throws IOException {
    Path draft = home.resolve("new");
    Folders.delete(draft);
    Commands.run(
        "create the database cluster",
        tools.command(
            asOwner,
            "initdb",
            "-D",
            draft.toString(),
            "--username=postgres",
            "--encoding=UTF8",
            "--locale=C",
            "--locale-provider=builtin",
            "--builtin-locale=C.UTF-8",
            "--auth-host=scram-sha-256",
            "--auth-local=reject"),
        "");
    Commands.run(
        "create the databases",
        tools.command(
            asOwner,
            "postgres",
            "--single",
            "-D",
            draft.toString(),
            "-c",
            "exit_on_error=on",
            "-c",
            "log_min_error_statement=panic",
            "postgres"),
        "alter role postgres password '%s';\n%s"
            .formatted(
                configuration.secrets().superuserPassword(),
                Files.readString(configuration.postgresRoles())));
    Files.move(draft, data);
  }

  /**
   * PostgreSQL refuses to run as root. Returns the command prefix that runs it as another user,
   * with the least that lets it reach its files, which may lie in root's home.
   */
  private List<String> handOver() throws IOException {
    UserPrincipal user =
        home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED);
    Files.setOwner(home, user);
    for (String capability : List.of("", "+dac_read_search", "+dac_override")) {
      var prefix =
          new ArrayList<>(
              List.of("setpriv", "--reuid", UNPRIVILEGED, "--regid", "65534", "--clear-groups"));
      if (!capability.isEmpty()) {
        prefix.addAll(
            List.of(
                "--inh-caps",
                capability,
                "--ambient-caps",
                capability,
                "--securebits",
                "+no_setuid_fixup"));
      }
      var check = new ArrayList<>(prefix);
      check.addAll(
          List.of("test", "-x", tools.prefix() + "/bin/postgres", "-a", "-w", home.toString()));
      if (Commands.succeeds(new ProcessBuilder(check))) {
        return prefix;
      }
    }
    throw new LaunchException(
        "PostgreSQL does not run as root, and setpriv (util-linux) could not run it as nobody."
            + " Install setpriv, or run Warren as an ordinary user.");
  }
}
