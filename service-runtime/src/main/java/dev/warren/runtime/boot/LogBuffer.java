package dev.warren.runtime.boot;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.LoggerFactory;

/**
 * Lets log lines share their system calls while they come by the thousand. At any other time each
 * is written at once, so that a crash loses none.
 */
final class LogBuffer extends BackgroundLoop {
  private static final Duration INTERVAL = Duration.ofMillis(100);
  private static final int MANY_LINES = 100;

  private final List<OutputStreamAppender<ILoggingEvent>> appenders = new ArrayList<>();
  private final LongAdder lines = new LongAdder();

  LogBuffer() {
    super("log-buffer", Phase.INTAKE, INTERVAL);
    var root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    root.iteratorForAppenders()
        .forEachRemaining(
            each -> {
              if (each instanceof OutputStreamAppender<ILoggingEvent> appender) {
                if (appender instanceof ConsoleAppender<?>) {
                  appender.setOutputStream(new BufferedOutputStream(System.out));
                }
                appender.addFilter(new Counting());
                appenders.add(appender);
              }
            });
  }

  @Override
  protected void step() throws IOException {
    flush(lines.sumThenReset() < MANY_LINES);
  }

  @Override
  protected void finish() throws IOException {
    flush(true);
  }

  private void flush(boolean eachLineFromNowOn) throws IOException {
    for (var appender : appenders) {
      appender.setImmediateFlush(eachLineFromNowOn);
      // There is none while a file rotates.
      OutputStream out = appender.getOutputStream();
      if (out != null) {
        out.flush();
      }
    }
  }

  private final class Counting extends Filter<ILoggingEvent> {
    @Override
    public FilterReply decide(ILoggingEvent event) {
      lines.increment();
      return FilterReply.NEUTRAL;
    }
  }
}
