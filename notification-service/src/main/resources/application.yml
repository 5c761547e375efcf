spring:
  application.name: notification-service
  datasource:
    url: jdbc:postgresql://localhost:5432/warren_notification
    username: warren_notification
server.port: ${APP_PORT:8082}

# Work here mostly waits for the mail server, so there is a consumer and a thread for each
# connection. The spare threads let one kind of mail pass a backlog of another.
consumer:
  count: ${smtp.connections}
  prefetch: 32
async:
  core-pool-size: 16
  thread-name-prefix: mail-worker-

smtp:
  host: localhost
  port: 1025
  connections: 8
mail.from: Warren Shop <shop@example.com>
