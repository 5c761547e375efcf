package dev.warren.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildTest {
  @TempDir Path logs;

  @Test
  void closingSignalsTheProgramAndLeavesNoProcess() {
    var program =
        new ProcessBuilder(
            "bash", "-c", "trap 'echo bye; exit' TERM; echo up; while :; do sleep 0.1; done");
    var child = new Child("loop", program, "TERM", logs, () -> true).start();
    await().until(() -> child.output().contains("up"));

    child.close();

    assertThat(child.output()).contains("bye");
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  @Test
  void aProgramThatEndsEarlyIsReportedWithItsOutput() {
    var child =
        new Child(
            "broken",
            new ProcessBuilder("bash", "-c", "echo no disk; exit 3"),
            "TERM",
            logs,
            () -> false);

    assertThatThrownBy(() -> child.start().awaitReady())
        .hasMessage("broken did not start:\nno disk");
  }
}
