package dev.warren.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
  @TempDir Path folder;

  private Settings read(String text, Map<String, String> environment) throws IOException {
    return Settings.read(Files.writeString(folder.resolve(".env"), text), environment);
  }

  @Test
  void readsDotEnvAsPeopleSaveIt() throws IOException {
    String text =
        "\uFEFFA=1\r\n\r\n# note\r\nexport B = two words # why\r\nC='p#a $s'\r\nD=\"\\\"Shop\\\" <a@b.c>\"\r\nE=x#y\r\nF=";

    assertThat(read(text, Map.of()).values())
        .isEqualTo(
            Map.of("A", "1", "B", "two words", "C", "p#a $s", "D", "\"Shop\" <a@b.c>", "E", "x#y"));
  }

  @Test
  void theEnvironmentWinsEvenWithAnEmptyValue() throws IOException {
    assertThat(read("A=1\nB=2", Map.of("A", "9", "B", "")).values()).isEqualTo(Map.of("A", "9"));
  }

  @Test
  void namesALineThatIsNoSetting() {
    assertThatThrownBy(() -> read("A=1\nSMTP_PASSWORD secret", Map.of()))
        .hasMessage("Line 2 of .env is not NAME=value");
  }
}
