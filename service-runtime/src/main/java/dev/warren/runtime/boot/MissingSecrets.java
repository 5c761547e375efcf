package dev.warren.runtime.boot;

import java.util.List;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Reports missing secrets by name, in place of a stack trace. */
final class MissingSecrets extends AbstractFailureAnalyzer<MissingSecrets.Failure> {
  @Override
  protected FailureAnalysis analyze(Throwable root, Failure failure) {
    return new FailureAnalysis(
        failure.getMessage(),
        "Set them in the environment. ./run and docker compose up generate them for you.",
        failure);
  }

  static final class Failure extends IllegalStateException {
    Failure(List<String> names) {
      super("These secrets are not set: " + String.join(", ", names));
    }
  }
}
