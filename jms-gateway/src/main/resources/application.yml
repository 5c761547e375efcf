spring:
  application.name: jms-gateway
  main.banner-mode: "off"
  lifecycle.timeout-per-shutdown-phase: 15s
  rabbitmq:
    username: ${RABBITMQ_USERNAME:warren}
    password: ${RABBITMQ_PASSWORD:}
    connection-timeout: 5s
    requested-heartbeat: 5s
    publisher-confirm-type: correlated
    publisher-returns: true
    listener.simple:
      consumer-batch-enabled: true
      batch-size: 64
      prefetch: 128
      missing-queues-fatal: false

# HTTP serves only the health checks.
server:
  port: ${APP_PORT:8084}
  tomcat.threads.max: 4
management.endpoint.health:
  show-components: always
  probes.enabled: true

logging:
  pattern:
    console: "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5p [%t] %logger{0}: %m%n%ex"
    file: ${logging.pattern.console}
  logback.rollingpolicy:
    max-file-size: 100MB
    total-size-cap: 1GB
  level.org.springframework.amqp.rabbit.connection: warn
