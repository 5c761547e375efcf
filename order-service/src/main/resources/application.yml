spring:
  application.name: order-service
  datasource:
    url: jdbc:postgresql://localhost:5432/warren_order
    username: warren_order
server.port: ${APP_PORT:8081}

# Work here is short database batches: one from intake and one from each consumer at a time.
async:
  core-pool-size: 4
  thread-name-prefix: order-worker-

intake.max-backlog: 5000
summary.cron: 0 0 7 * * *
