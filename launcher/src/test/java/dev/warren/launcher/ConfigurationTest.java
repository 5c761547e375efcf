package dev.warren.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigurationTest {
  private static final Settings NONE = new Settings(Map.of());

  @Test
  void secretsAreGeneratedOnceAndAnOverrideLosesNone(@TempDir Path one, @TempDir Path other)
      throws IOException {
    String generated = Configuration.write(one, NONE).secrets().apiKey();

    var overridden = Configuration.write(one, new Settings(Map.of("WARREN_API_KEY", "new, old")));

    assertThat(Files.readString(overridden.secretsOf("order-service")))
        .contains("api-key=new, old");
    assertThat(Configuration.write(one, NONE).secrets().apiKey()).isEqualTo(generated);
    assertThat(Configuration.write(other, NONE).secrets().apiKey()).isNotEqualTo(generated);
  }

  @Test
  void aServiceGetsOnlyItsOwnDatabasePassword(@TempDir Path folder) throws IOException {
    var configuration = Configuration.write(folder, NONE);
    Secrets secrets = configuration.secrets();

    assertThat(Files.readString(configuration.secretsOf("order-service")))
        .contains(secrets.databasePassword(Service.ORDER))
        .doesNotContain(
            secrets.databasePassword(Service.PASSWORD),
            secrets.superuserPassword(),
            secrets.resetKeys());
  }
}
