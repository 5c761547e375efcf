package dev.warren.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.launcher.Folders;
import dev.warren.launcher.ServiceJars;
import dev.warren.launcher.drill.Drill;
import dev.warren.system.harness.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A short drill. {@code ./run drill} adds the faults that take long or kill a server. */
class DrillIT {
  @Test
  void nothingIsLostOrDoubledUnderLoadAndFaults() throws IOException, InterruptedException {
    Servers servers = Servers.shared();
    Path logs = Path.of("target", "logs", "drill").toAbsolutePath();
    Folders.delete(logs);

    // This seed deals kills, a SIGTERM, cuts, a deleted queue, and repeated and unreadable
    // messages.
    List<String> breaches =
        Drill.runOn(
            new ServiceJars(Servers.PROJECT, "target", servers.configuration(), servers.ports()),
            logs,
            List.of("--seed=3213", "--orders=2000", "--faults=9", "--rate=100"));

    assertThat(breaches).isEmpty();
  }
}
