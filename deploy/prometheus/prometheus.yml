global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# The rules and the dashboard take the service from the label job.
scrape_configs:
  - &service
    job_name: order-service
    metrics_path: /actuator/prometheus
    authorization: {credentials_file: /config/api-key}
    static_configs: [{targets: ["order-service:8081"]}]
  - <<: *service
    job_name: notification-service
    static_configs: [{targets: ["notification-service:8082"]}]
  - <<: *service
    job_name: password-service
    static_configs: [{targets: ["password-service:8083"]}]
