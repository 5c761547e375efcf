package dev.warren.runtime.deadletter;

import dev.warren.runtime.schedule.Aging;
import dev.warren.runtime.schedule.RetentionSettings;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@AutoConfiguration
@Import({Scans.class, Shelf.class, Remedies.class, Audit.class, DeadLetterController.class})
class DeadLetterConfiguration {
  @Bean
  Aging oldAuditEntries(RetentionSettings keep) {
    return new Aging("runtime.audit", keep.mail(), "id < :cutoffId");
  }
}
