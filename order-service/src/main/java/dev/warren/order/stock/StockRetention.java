package dev.warren.order.stock;

import dev.warren.runtime.schedule.Aging;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class StockRetention {
  @Bean
  Aging oldIssues() {
    return new Aging("stock_issue", Counts.MEMORY.plusDays(1), "issued_at < :cutoff");
  }

  /** An untracked SKU with no open order is the same as one that was never heard of. */
  @Bean
  Aging idleUntrackedSkus() {
    return new Aging("stock", Duration.ZERO, "on_hand is null and reserved = 0");
  }
}
