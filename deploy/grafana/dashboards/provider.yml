apiVersion: 1
providers:
  - {name: Warren, type: file, options: {path: /etc/grafana/provisioning/dashboards}}
