package dev.warren.runtime.boot;

import ch.qos.logback.classic.Level;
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
import org.springframework.util.StreamUtils;

/**
 * Lets log lines share their system calls while they come by the thousand. A warning ends that. At
 * any other time each line is written at once, so that a crash loses none.
 */
final class LogBuffer extends BackgroundLoop {
  private static final Duration INTERVAL = Duration.ofMillis(100);
  private static final int MANY_LINES = 100;

  private final List<OutputStreamAppender<ILoggingEvent>> appenders = new ArrayList<>();
  private final LongAdder lines = new LongAdder();

  LogBuffer(Logger root) {
    super("log-buffer", Phase.INTAKE, INTERVAL);
    root.iteratorForAppenders()
        .forEachRemaining(each -> {
          if (each instanceof OutputStreamAppender<ILoggingEvent> appender) {
            if (appender instanceof ConsoleAppender<?>) {
              appender.setOutputStream(
                  new BufferedOutputStream(StreamUtils.nonClosing(System.out)));
            }
            appender.addFilter(new Watching(appender));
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

  private final class Watching extends Filter<ILoggingEvent> {
    private final OutputStreamAppender<ILoggingEvent> appender;

    Watching(OutputStreamAppender<ILoggingEvent> appender) {
      this.appender = appender;
    }

    @Override
    public FilterReply decide(ILoggingEvent event) {
      lines.increment();
      if (event.getLevel().isGreaterOrEqual(Level.WARN)) {
        appender.setImmediateFlush(true);
      }
      return FilterReply.NEUTRAL;
    }
  }
}
