# Defaults for every service. A service's application.yml and the environment override them.
async:
  core-pool-size: 4
  queue-capacity: 64
  thread-name-prefix: worker-
  virtual-threads: false
  allow-core-thread-timeout: false
  keep-alive-seconds: 60
  rejected-execution-handler: CALLER_RUNS
  wait-for-tasks-to-complete-on-shutdown: true
  await-termination-seconds: 20
consumer:
  count: 1
  prefetch: 250
retry:
  delays: 1s,10s,1m,10m,1h

retention:
  interval: 10m
  orders: 730d
  mail: 365d
  webhooks: 30d

shop.time-zone: UTC
heartbeat.interval: 30s

warren:
  order-url: http://localhost:8081
  notification-url: http://localhost:8082
  password-url: http://localhost:8083

server:
  tomcat:
    max-keep-alive-requests: -1
    # A burst of new connections gets its answers, where the kernel would drop some for a second.
    accept-count: 1024
    # Discard the rest of a refused body, or its sender sees a reset in place of the 413.
    max-swallow-size: 32MB

spring:
  main.banner-mode: "off"
  autoconfigure.exclude:
    - org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration
    # RequestTimers does its job at a fraction of the cost.
    - org.springframework.boot.webmvc.autoconfigure.WebMvcObservationAutoConfiguration
  lifecycle.timeout-per-shutdown-phase: 10s
  # A thread for each job, so that a long deletion delays no expiry.
  task.scheduling:
    pool.size: 4
    thread-name-prefix: scheduled-
  mvc:
    # This filter would read bodies past the size limit.
    formcontent.filter.enabled: false
    publish-request-handled-events: false
    servlet.load-on-startup: 1
  servlet.multipart.enabled: false
  # Else Accept-Language would translate some of the errors, and on some threads only.
  web:
    locale: en
    locale-resolver: fixed
  # No call takes a form, and JSON is UTF-8.
  servlet.encoding.enabled: false
  datasource:
    hikari:
      connection-timeout: 3000
      validation-timeout: 2000
      # Planning a small batch costs more than running it, so plans are kept. One made while its
      # table was small must not scan it, and every query has an index. The timeout frees the locks
      # of an instance that hangs.
      connection-init-sql: >-
        set plan_cache_mode = force_generic_plan; set jit = off;
        set enable_seqscan = off; set enable_bitmapscan = off;
        set enable_hashjoin = off; set enable_mergejoin = off;
        set idle_in_transaction_session_timeout = '60s'
      data-source-properties:
        ApplicationName: ${spring.application.name}
        socketTimeout: 30
        # The detail quotes rows, and with them customers' data.
        logServerErrorDetail: false
  flyway.connect-retries: 6
  rabbitmq:
    username: ${RABBITMQ_USERNAME:warren}
    password: ${RABBITMQ_PASSWORD:}
    connection-timeout: 5s
    channel-rpc-timeout: 15s
    requested-heartbeat: 5s

management:
  endpoints.web.exposure.include: health,prometheus
  endpoint.health:
    show-details: when-authorized
    probes.enabled: true
    # Not the broker: the outbox takes work while it is away.
    group.readiness.include: readinessState,db

springdoc:
  api-docs.enabled: true
  swagger-ui.enabled: true
  default-produces-media-type: application/json

logging:
  pattern:
    console: "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5p [%t] [%X{correlationId:--}] %logger{0}: %m%n%ex"
    file: ${logging.pattern.console}
  logback.rollingpolicy:
    max-file-size: 100MB
    total-size-cap: 1GB
  level:
    # At INFO it quotes malformed header lines, which may hold a key.
    org.apache.coyote: warn
    org.flywaydb: error
    # It says why a start waits for the database.
    org.flywaydb.core.internal.jdbc.JdbcUtils: warn
    org.springframework.amqp.rabbit.connection: warn
    # It remarks on each channel of a connection that is cut.
    com.rabbitmq.client.impl.AbstractMetricsCollector: warn
