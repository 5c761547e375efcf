# All of Warren, on loopback. Settings come from the environment or .env: see docs/configuration.md.
# A variable with no value below is passed on only if you set it.

x-overridable-secrets: &overridable-secrets
  WARREN_API_KEY:
  WARREN_ADMIN_KEY:
  RABBITMQ_USERNAME:
  RABBITMQ_PASSWORD:

x-service-environment: &service-environment
  <<: *overridable-secrets
  SPRING_CONFIG_IMPORT: file:/config/secrets.properties
  SPRING_RABBITMQ_HOST: rabbitmq
  WARREN_ORDER_URL: http://order-service:8081
  WARREN_NOTIFICATION_URL: http://notification-service:8082
  WARREN_PASSWORD_URL: http://password-service:8083
  WARREN_READ_KEY:
  HEARTBEAT_INTERVAL:
  OTLP_ENDPOINT:
  OTLP_HEADERS:
  OTLP_SAMPLING:
  RETRY_DELAYS:
  SHOP_TIME_ZONE:
  RETENTION_INTERVAL:
  RETENTION_ORDERS:
  RETENTION_MAIL:
  RETENTION_WEBHOOKS:
  ASYNC_CORE_POOL_SIZE:
  ASYNC_MAX_POOL_SIZE:
  ASYNC_QUEUE_CAPACITY:
  ASYNC_THREAD_NAME_PREFIX:
  ASYNC_VIRTUAL_THREADS:
  ASYNC_ALLOW_CORE_THREAD_TIMEOUT:
  ASYNC_KEEP_ALIVE_SECONDS:
  ASYNC_REJECTED_EXECUTION_HANDLER:
  ASYNC_WAIT_FOR_TASKS_TO_COMPLETE_ON_SHUTDOWN:
  ASYNC_AWAIT_TERMINATION_SECONDS:
  CONSUMER_COUNT:
  CONSUMER_PREFETCH:

# For an account store or a webhook on the host. Only Docker Desktop has this name by itself.
x-host: &host ["host.docker.internal:host-gateway"]

x-server: &server
  restart: unless-stopped
  stop_grace_period: 60s
  logging: {driver: local}

x-service: &service
  <<: *server
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres: {condition: service_healthy}
    rabbitmq: {condition: service_healthy}

services:
  # Generates the secrets once, and gives each part its own. With the argument `keys` it prints them.
  setup:
    build: {context: ., target: setup}
    volumes:
      - secrets:/config/secrets
      - postgres-secrets:/config/postgres
      - rabbitmq-secrets:/config/rabbitmq
      - order-secrets:/config/order-service
      - notification-secrets:/config/notification-service
      - password-secrets:/config/password-service
      - gateway-secrets:/config/jms-gateway
      - prometheus-secrets:/config/prometheus
    environment:
      <<: *overridable-secrets
      ORDER_PORT:
      NOTIFICATION_PORT:
      PASSWORD_PORT:
      RABBITMQ_MANAGEMENT_PORT:
      MAILPIT_PORT:
      JMS_PORT:
      JMS_BROKER_URL:
      JMS_USERNAME:
      JMS_PASSWORD:
      SMTP_HOST:
      WARREN_PUBLIC_URL:

  postgres:
    <<: *server
    image: postgres:18
    shm_size: 256m
    # Room for the indexes of a million orders, and fewer checkpoints under load.
    command: [postgres, --shared_buffers=512MB, --max_wal_size=4GB]
    environment:
      POSTGRES_PASSWORD_FILE: /docker-entrypoint-initdb.d/password
    volumes:
      # The image has this folder. Without nocopy, Docker would give the still empty volume to root.
      - type: volume
        source: postgres-secrets
        target: /docker-entrypoint-initdb.d
        read_only: true
        volume: {nocopy: true}
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the server that runs the first set-up listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 3s
      start_period: 120s
    depends_on:
      setup: {condition: service_completed_successfully}

  rabbitmq:
    <<: *server
    image: rabbitmq:4.2-management
    # The broker keeps its data under its host name.
    hostname: rabbitmq
    environment:
      RABBITMQ_CONFIG_FILE: /config/rabbitmq/rabbitmq.conf
      # Not read by the broker: a changed login must restart it, so that it loads the new one.
      WARREN_BROKER_LOGIN: ${RABBITMQ_USERNAME:-}:${RABBITMQ_PASSWORD:-}
    ports:
      - 127.0.0.1:${RABBITMQ_PORT:-5672}:5672
      - 127.0.0.1:${RABBITMQ_MANAGEMENT_PORT:-15672}:15672
    volumes:
      - rabbitmq-secrets:/config/rabbitmq:ro
      - rabbitmq:/var/lib/rabbitmq
    healthcheck:
      # The listener opens last. rabbitmq-diagnostics would start an Erlang VM for every check.
      test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/5672"]
      interval: 3s
      start_period: 120s
    depends_on:
      setup: {condition: service_completed_successfully}

  mailpit:
    <<: *server
    image: axllent/mailpit:v1.30
    environment:
      MP_DATABASE: /data/mail.db
      MP_MAX_MESSAGES: 10000
      MP_SMTP_DISABLE_RDNS: "true"
      MP_DISABLE_VERSION_CHECK: "true"
    ports:
      - 127.0.0.1:${MAILPIT_SMTP_PORT:-1025}:1025
      - 127.0.0.1:${MAILPIT_PORT:-8025}:8025
    volumes: ["mailpit:/data"]

  order-service:
    <<: *service
    build: {context: ., target: order-service}
    ports: ["127.0.0.1:${ORDER_PORT:-8081}:8081"]
    volumes: ["order-secrets:/config:ro"]
    environment:
      <<: *service-environment
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/warren_order
      INTAKE_MAX_BACKLOG:
      SUMMARY_TO:
      SUMMARY_CRON:
      ORDER_ASYNC_CORE_POOL_SIZE:
      ORDER_ASYNC_MAX_POOL_SIZE:
      ORDER_ASYNC_QUEUE_CAPACITY:
      ORDER_ASYNC_THREAD_NAME_PREFIX:
      ORDER_ASYNC_VIRTUAL_THREADS:
      ORDER_ASYNC_ALLOW_CORE_THREAD_TIMEOUT:
      ORDER_ASYNC_KEEP_ALIVE_SECONDS:
      ORDER_ASYNC_REJECTED_EXECUTION_HANDLER:
      ORDER_ASYNC_WAIT_FOR_TASKS_TO_COMPLETE_ON_SHUTDOWN:
      ORDER_ASYNC_AWAIT_TERMINATION_SECONDS:
      ORDER_CONSUMER_COUNT:
      ORDER_CONSUMER_PREFETCH:

  notification-service:
    <<: *service
    build: {context: ., target: notification-service}
    ports: ["127.0.0.1:${NOTIFICATION_PORT:-8082}:8082"]
    volumes:
      - notification-secrets:/config:ro
      - ${MAIL_TEMPLATES:-no-templates}:/templates:ro
    extra_hosts: *host
    environment:
      <<: *service-environment
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/warren_notification
      SMTP_HOST: ${SMTP_HOST:-mailpit}
      SMTP_PORT: ${SMTP_PORT:-1025}
      SMTP_TLS: ${SMTP_TLS:-auto}
      SMTP_USERNAME:
      SMTP_PASSWORD:
      SMTP_CA_CERTIFICATE:
      SMTP_CONNECTIONS:
      SMTP_RESET_CONNECTIONS:
      SMTP_TIMEOUT:
      MAIL_FROM:
      MAIL_REPLY_TO:
      MAIL_RATE:
      MAIL_LOCALE:
      MAIL_TEMPLATES: /templates
      WEBHOOK_ALLOWED_HOSTS:
      WEBHOOK_TIMEOUT:
      WEBHOOK_RETRY_DELAYS:
      WARREN_RESET_KEY:
      NOTIFICATION_ASYNC_CORE_POOL_SIZE:
      NOTIFICATION_ASYNC_MAX_POOL_SIZE:
      NOTIFICATION_ASYNC_QUEUE_CAPACITY:
      NOTIFICATION_ASYNC_THREAD_NAME_PREFIX:
      NOTIFICATION_ASYNC_VIRTUAL_THREADS:
      NOTIFICATION_ASYNC_ALLOW_CORE_THREAD_TIMEOUT:
      NOTIFICATION_ASYNC_KEEP_ALIVE_SECONDS:
      NOTIFICATION_ASYNC_REJECTED_EXECUTION_HANDLER:
      NOTIFICATION_ASYNC_WAIT_FOR_TASKS_TO_COMPLETE_ON_SHUTDOWN:
      NOTIFICATION_ASYNC_AWAIT_TERMINATION_SECONDS:
      NOTIFICATION_CONSUMER_COUNT:
      NOTIFICATION_CONSUMER_PREFETCH:

  password-service:
    <<: *service
    build: {context: ., target: password-service}
    ports: ["127.0.0.1:${PASSWORD_PORT:-8083}:8083"]
    volumes: ["password-secrets:/config:ro"]
    extra_hosts: *host
    environment:
      <<: *service-environment
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/warren_password
      WARREN_PUBLIC_URL: ${WARREN_PUBLIC_URL:-http://127.0.0.1:${PASSWORD_PORT:-8083}}
      WARREN_RESET_KEY:
      WARREN_RESET_LINK_LIFETIME:
      SHOP_NAME:
      SHOP_LOGIN_URL:
      TRUSTED_PROXIES:
      RESET_REQUESTS_PER_CLIENT:
      RESET_SUBMITS_PER_CLIENT:
      RESET_MAILS_PER_ADDRESS:
      RESET_MAILS_IN_ALL:
      PASSWORD_MIN_LENGTH:
      PASSWORD_HASHING_THREADS:
      ACCOUNT_TIMEOUT:
      ACCOUNT_SQL_URL:
      ACCOUNT_SQL_USERNAME:
      ACCOUNT_SQL_PASSWORD:
      ACCOUNT_SQL_LOOKUP:
      ACCOUNT_SQL_UPDATE:
      ACCOUNT_SQL_HASH:
      ACCOUNT_HTTP_LOOKUP_URL:
      ACCOUNT_HTTP_SET_PASSWORD_URL:
      ACCOUNT_HTTP_SECRET:
      PASSWORD_ASYNC_CORE_POOL_SIZE:
      PASSWORD_ASYNC_MAX_POOL_SIZE:
      PASSWORD_ASYNC_QUEUE_CAPACITY:
      PASSWORD_ASYNC_THREAD_NAME_PREFIX:
      PASSWORD_ASYNC_VIRTUAL_THREADS:
      PASSWORD_ASYNC_ALLOW_CORE_THREAD_TIMEOUT:
      PASSWORD_ASYNC_KEEP_ALIVE_SECONDS:
      PASSWORD_ASYNC_REJECTED_EXECUTION_HANDLER:
      PASSWORD_ASYNC_WAIT_FOR_TASKS_TO_COMPLETE_ON_SHUTDOWN:
      PASSWORD_ASYNC_AWAIT_TERMINATION_SECONDS:
      PASSWORD_CONSUMER_COUNT:
      PASSWORD_CONSUMER_PREFETCH:

  # Starts only with: docker compose --profile jms up
  jms-gateway:
    <<: *service
    profiles: [jms]
    build: {context: ., target: jms-gateway}
    ports:
      - 127.0.0.1:${GATEWAY_PORT:-8084}:8084
      - 127.0.0.1:${JMS_PORT:-61616}:61616
    volumes: ["gateway-secrets:/config:ro", "activemq:/data"]
    extra_hosts: *host
    environment:
      SPRING_CONFIG_IMPORT: file:/config/secrets.properties
      SPRING_RABBITMQ_HOST: rabbitmq
      RABBITMQ_USERNAME:
      RABBITMQ_PASSWORD:
      JMS_BROKER_URL:
      JMS_USERNAME:
      JMS_PASSWORD:
      JMS_SELECTOR:
      JMS_CONSUMERS:
    depends_on:
      rabbitmq: {condition: service_healthy}

  # These two start only with: docker compose --profile monitoring up
  prometheus:
    <<: *server
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - prometheus-secrets:/config:ro
      - prometheus:/prometheus
    depends_on:
      setup: {condition: service_completed_successfully}

  grafana:
    <<: *server
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes: ["./deploy/grafana:/etc/grafana/provisioning:ro"]
    # Anyone on this machine may look, and there is no login that could be left at its default.
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/warren.json

  # Has the last word in the output. It stays up, because `up --wait` takes an exit for a failure.
  welcome:
    image: eclipse-temurin:25-jre
    user: "65534"
    network_mode: none
    stop_signal: SIGKILL
    command:
      - bash
      - -c
      - |
        echo "Warren is up. For its URLs, the keys, the RabbitMQ login and a curl line to paste:"
        echo "  docker compose run --rm setup keys"
        exec sleep infinity
    depends_on:
      mailpit: {condition: service_healthy}
      order-service: {condition: service_healthy}
      notification-service: {condition: service_healthy}
      password-service: {condition: service_healthy}

volumes:
  secrets:
  postgres:
  postgres-secrets:
  rabbitmq:
  rabbitmq-secrets:
  mailpit:
  order-secrets:
  notification-secrets:
  password-secrets:
  gateway-secrets:
  activemq:
  prometheus:
  prometheus-secrets:
  no-templates:
