package dev.warren.launcher.bench;

import dev.warren.launcher.Child;
import java.util.List;

/** One of the two pipelines: where it takes orders, and its processes. */
record Contender(String name, int port, String key, List<Child> processes) {
  void start() {
    processes.forEach(Child::start);
    processes.forEach(Child::awaitReady);
  }

  void stop() {
    processes.parallelStream().forEach(Child::close);
  }
}
