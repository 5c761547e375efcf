package dev.warren.runtime.consuming;

import dev.warren.runtime.Dependency;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** Says which outage, if any, has paused work. */
final class DependenciesHealth implements HealthIndicator {
  private final List<Dependency> dependencies;

  DependenciesHealth(List<Dependency> dependencies, MeterRegistry meters) {
    this.dependencies = dependencies;
    for (Dependency dependency : dependencies) {
      Gauge.builder("warren.dependency.up", () -> dependency.outage().isPresent() ? 0 : 1)
          .tag("dependency", dependency.name())
          .register(meters);
    }
  }

  @Override
  public Health health() {
    var health = Health.up();
    for (Dependency dependency : dependencies) {
      if (dependency.outage().isPresent()) {
        health.down();
      }
      health.withDetail(dependency.name(), dependency.outage().orElse("no known outage"));
    }
    return health.build();
  }
}
