package dev.warren.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.scheduling.annotation.Async;

@ExtendWith(OutputCaptureExtension.class)
class AsyncConfigurationTest {
  @Test
  void aFailureThatNobodyCatchesIsLoggedAndCounted(CapturedOutput log) {
    new ApplicationContextRunner()
        .withBean(SimpleMeterRegistry.class)
        .withUserConfiguration(AsyncConfiguration.class, Careless.class)
        .run(context -> {
          context.getBean(Careless.class).work("ada@example.com");

          await().until(() -> log.getAll().contains("The @Async method Careless.work threw"));
          assertThat(context.getBean(MeterRegistry.class).counter("warren.async.failures").count())
              .isOne();
          assertThat(log.getAll()).contains("inquiry-").doesNotContain("ada@example.com");
        });
  }

  static class Careless {
    @Async
    void work(String address) {
      throw new IllegalStateException("length " + address.length());
    }
  }
}
