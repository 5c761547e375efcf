# Every setting here makes it faster or lets it run.
spring:
  # It fails on Spring Boot 4.2, and would only add a JSON converter, which the application has.
  autoconfigure.exclude: org.springframework.modulith.events.amqp.RabbitJacksonConfiguration
  datasource.hikari:
    maximum-pool-size: 16
    # Or its rate falls by a third for minutes at a time.
    connection-init-sql: set enable_seqscan = off
  sql.init.mode: always
  modulith.events:
    completion-mode: delete
    jdbc.schema-initialization.enabled: true
  rabbitmq.listener.simple.concurrency: 8
  mail.properties:
    mail.from: shop@example.com
    mail.smtp.localhost: example.com
    mail.smtp.quitwait: false
server.tomcat.max-keep-alive-requests: -1
logging.level.root: warn
