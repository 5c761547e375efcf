package dev.warren.order.book;

import dev.warren.runtime.schedule.Aging;
import dev.warren.runtime.schedule.RetentionSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class OrderRetention {
  /** An order stays for as long as it holds stock or money is to be paid back. */
  @Bean
  Aging finishedOrders(RetentionSettings keep) {
    return new Aging(
        "orders",
        keep.orders(),
        """
        status in ('SHIPPED', 'CANCELLED', 'REJECTED') and id < :cutoffId
          and coalesce(changed_at, created_at) < :cutoff and payment_status <> 'REFUND_DUE'
        """);
  }
}
