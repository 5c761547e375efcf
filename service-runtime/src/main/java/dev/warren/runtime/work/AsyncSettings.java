package dev.warren.runtime.work;

import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/** The service's executor, set by the {@code ASYNC_*} variables. */
@Validated
@ConfigurationProperties("async")
public record AsyncSettings(
    @Min(0) int corePoolSize,
    @Min(1) @Nullable Integer maxPoolSize,
    @Min(0) int queueCapacity,
    @NotBlank String threadNamePrefix,
    boolean virtualThreads,
    boolean allowCoreThreadTimeout,
    @Min(1) int keepAliveSeconds,
    RejectionPolicy rejectedExecutionHandler,
    boolean waitForTasksToCompleteOnShutdown,
    @Min(0) int awaitTerminationSeconds) {

  /** Unless it is set, the maximum follows the core size, so that one setting resizes the pool. */
  int maxThreads() {
    return maxPoolSize != null ? maxPoolSize : Math.max(1, corePoolSize);
  }

  /** A maximum that is set caps the core size, which may be only a default. */
  int coreThreads() {
    return Math.min(corePoolSize, maxThreads());
  }
}
