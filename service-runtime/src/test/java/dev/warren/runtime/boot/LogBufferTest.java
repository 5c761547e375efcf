package dev.warren.runtime.boot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.EchoEncoder;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LogBufferTest {
  private final ByteArrayOutputStream disk = new ByteArrayOutputStream();
  private Logger log;
  private LogBuffer buffer;

  @BeforeEach
  void beBusy() throws IOException {
    var context = new LoggerContext();
    context.setMDCAdapter(new LogbackMDCAdapter());
    var appender = new OutputStreamAppender<ILoggingEvent>();
    appender.setContext(context);
    appender.setEncoder(new EchoEncoder<>());
    appender.setOutputStream(new BufferedOutputStream(disk));
    appender.start();
    log = context.getLogger(Logger.ROOT_LOGGER_NAME);
    log.addAppender(appender);
    buffer = new LogBuffer(log);
    for (int line = 0; line < 200; line++) {
      log.info("busy");
    }
    buffer.step();
    log.info("held");
  }

  @Test
  void linesWaitOnlyWhileManyCome() throws IOException {
    assertThat(disk.toString(UTF_8)).contains("busy").doesNotContain("held");

    buffer.step();
    log.info("calm");

    assertThat(disk.toString(UTF_8)).containsSubsequence("held", "calm");
  }

  @Test
  void aWarningIsWrittenAtOnceWithAllBeforeIt() {
    log.warn("trouble");

    assertThat(disk.toString(UTF_8)).containsSubsequence("held", "trouble");
  }

  @Test
  void aStopLosesNoLine() throws IOException {
    buffer.finish();
    log.info("last");

    assertThat(disk.toString(UTF_8)).containsSubsequence("held", "last");
  }
}
