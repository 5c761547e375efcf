package dev.warren.password.reset;

import dev.warren.password.limit.Allowances;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Ends abandoned changes and deletes what has run out. Instances may sweep side by side. */
@Component
class Sweeper extends BackgroundLoop {
  private final Database database;
  private final Changes changes;
  private final Tokens tokens;
  private final Allowances allowances;

  Sweeper(Database database, Changes changes, Tokens tokens, Allowances allowances) {
    super("reset-sweeper", Phase.RECORDING, Duration.ofSeconds(5));
    this.database = database;
    this.changes = changes;
    this.tokens = tokens;
    this.allowances = allowances;
  }

  @Override
  protected void step() {
    database.requireUp();
    changes.endAbandoned();
    tokens.deleteExpired();
    allowances.forgetFull();
  }
}
