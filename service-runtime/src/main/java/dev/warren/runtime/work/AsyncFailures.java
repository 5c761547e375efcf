package dev.warren.runtime.work;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.aop.interceptor.AsyncUncaughtExceptionHandler;

/**
 * Logs and counts what {@code @Async} methods throw. Spring brings it the failures of void methods;
 * that of a future is its caller's to bring.
 */
public final class AsyncFailures implements AsyncUncaughtExceptionHandler {
  private static final Logger log = LoggerFactory.getLogger(AsyncFailures.class);

  private final Counter failures;

  AsyncFailures(MeterRegistry meters) {
    failures = meters.counter("warren.async.failures");
  }

  public void report(String method, Throwable failure) {
    failures.increment();
    log.error("The @Async method {} threw", method, failure);
  }

  /** The arguments are left out: they may hold a customer's data. */
  @Override
  public void handleUncaughtException(
      Throwable failure, Method method, @Nullable Object... arguments) {
    report(method.getDeclaringClass().getSimpleName() + "." + method.getName(), failure);
  }
}
