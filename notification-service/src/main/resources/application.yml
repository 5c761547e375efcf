spring:
  application.name: notification-service
  datasource:
    url: jdbc:postgresql://localhost:5432/warren_notification
    username: warren_notification
server.port: ${APP_PORT:8082}
warren.own-secrets: warren.reset-key

# Work here mostly waits for the mail server, so each connection gets a consumer and a thread.
consumer:
  count: ${smtp.connections}
  prefetch: 48
async:
  core-pool-size: ${smtp.connections}
  thread-name-prefix: mail-worker-
  virtual-threads: true

smtp:
  host: localhost
  port: 1025
  connections: 16
  reset-connections: 2
mail.from: Warren Shop <shop@example.com>

webhook:
  timeout: 15s
  # The schedule that Standard Webhooks suggests: ten attempts over three days.
  retry-delays: 5s,5m,30m,2h,5h,10h,14h,20h,24h

# A stranger's bad frame gets its ERROR frame, and is no fault of the service.
logging.level.org.springframework.web.socket: "off"
# Jakarta Mail logs under this name, and at INFO remarks on SMTPUTF8 at every connection.
logging.level.dev.warren.notification.smtp: warn
