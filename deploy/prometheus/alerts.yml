# Each alert has a row in docs/runbook.md.
groups:
  - name: warren
    rules:
      - alert: WarrenServiceDown
        expr: max by (job) (up{job=~"(order|notification|password)-service"}) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No instance of {{ $labels.job }} answers"

      - alert: WarrenDependencyDown
        expr: min by (job, dependency) (warren_dependency_up{dependency!~"allowance.*"}) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} waits for the {{ $labels.dependency }}"

      - alert: WarrenHeartbeatLost
        expr: min by (job) (warren_heartbeat_age_seconds) > 120
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }}'s messages to itself do not arrive"

      - alert: WarrenOutboxStuck
        expr: max by (job) (warren_outbox_oldest_seconds) > 120
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "A message has waited in the outbox of {{ $labels.job }} for {{ $value | humanizeDuration }}"

      - alert: WarrenQueueBehind
        expr: min by (job, queue) (warren_queue_oldest_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.queue }} is {{ $value | humanizeDuration }} behind"

      - alert: WarrenDeadLetters
        expr: max by (job) (warren_dead_letters) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} has {{ $value }} dead letters"

      - alert: WarrenManyRetries
        expr: sum by (job, queue) (increase(warren_messages_retried_total[10m])) > 20
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Messages in {{ $labels.queue }} keep failing"

      - alert: WarrenExecutorFull
        expr: sum by (job) (rate(warren_executor_rejections_total[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The executor of {{ $labels.job }} is full"

      - alert: WarrenMailSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(warren_order_to_mail_seconds_bucket[10m]))) > 60
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One confirmation in a hundred takes over a minute"

      - alert: WarrenMailCapReached
        expr: min by (job, dependency) (warren_dependency_up{dependency=~"allowance.*"}) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.dependency }} is spent"

      - alert: WarrenWebhooksFailing
        expr: sum(increase(warren_webhook_attempts_total{status="FAILED"}[1h])) > 0
        for: 0m
        labels: {severity: warning}
        annotations:
          summary: "Webhook deliveries were given up on"

      - alert: WarrenAsyncFailures
        expr: sum by (job) (increase(warren_async_failures_total[15m])) > 0
        for: 0m
        labels: {severity: warning}
        annotations:
          summary: "A background method of {{ $labels.job }} threw"
