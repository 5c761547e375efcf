spring:
  application.name: password-service
  datasource:
    url: jdbc:postgresql://localhost:5432/warren_password
    username: warren_password

server:
  port: ${APP_PORT:8083}
  # On a cloud platform Spring would take any private address for a trusted proxy.
  request.header.forwarded.strategy: none

warren:
  own-secrets: warren.reset-key
  public-url: http://127.0.0.1:${server.port}

# Work here mostly waits for the account store, one lookup after another, so batches stay small.
consumer:
  count: 4
  prefetch: 16
async:
  core-pool-size: 4
  thread-name-prefix: password-worker-

password.min-length: 15

reset:
  requests-per-client: 30/10m
  submits-per-client: 100/10m
  # One comes back sooner than a link runs out, so a stranger's requests cannot lock the owner out.
  mails-per-address: 5/1h
  mails-in-all: 1000/1h

# At WARN it repeats the server's errors, which may quote a hash.
logging.level.org.mariadb.jdbc: error
