spring:
  application.name: password-service
  datasource:
    url: jdbc:postgresql://localhost:5432/warren_password
    username: warren_password
server.port: ${APP_PORT:8083}

async:
  core-pool-size: 2
  thread-name-prefix: password-worker-
