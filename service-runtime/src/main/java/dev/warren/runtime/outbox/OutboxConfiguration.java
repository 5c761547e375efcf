package dev.warren.runtime.outbox;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Import;

@AutoConfiguration
@Import({
  OutboxTable.class,
  Relay.class,
  TransactionalOutbox.class,
  OutboxReport.class,
  OutboxWatch.class
})
class OutboxConfiguration {}
