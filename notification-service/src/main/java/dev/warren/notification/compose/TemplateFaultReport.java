package dev.warren.notification.compose;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Reports a faulty template at start by its message, in place of a stack trace. */
final class TemplateFaultReport extends AbstractFailureAnalyzer<TemplateFault> {
  @Override
  protected FailureAnalysis analyze(Throwable root, TemplateFault fault) {
    return new FailureAnalysis(
        fault.getMessage(), "Mend that in the folder that MAIL_TEMPLATES names.", fault);
  }
}
