package dev.warren.launcher;

import java.nio.file.Path;

/** What a user is told once Warren is up. */
record Welcome(Ports ports, Settings settings, boolean withGateway) {
  static final String KEYS_FILE = "config/keys.env";
  private static final String KEYS_COMMAND = "docker compose run --rm setup keys";

  String withKeysIn(Path data) {
    Path keys = data.resolve(KEYS_FILE);
    return urls()
        + "  Keys and broker logins       %s\n  Logs                         %s\n"
            .formatted(keys, data.resolve("logs"))
        + curl("$(. '" + keys + "'; echo \"$WARREN_API_KEY\")");
  }

  String withKeysFromCommand() {
    return urls()
        + "  Keys and broker logins       "
        + KEYS_COMMAND
        + "\n"
        + curl("$(docker compose run --rm -T setup keys | sed -n 's/^WARREN_API_KEY=//p')");
  }

  String withKeys(Secrets secrets) {
    return urls() + "\n" + secrets.asShellLines() + curl(secrets.apiKey());
  }

  private String urls() {
    return """

    Warren is up.

      Console                      %s/
      Orders API                   %s/swagger-ui.html
      Notifications API            %s/swagger-ui.html
      Password and accounts API    %s/swagger-ui.html
      Password reset page          %s/forgot
      RabbitMQ console             %s
      Mail goes to                 %s
    """
            .formatted(
                ports.url(Port.NOTIFICATION),
                ports.url(Port.ORDER),
                ports.url(Port.NOTIFICATION),
                ports.url(Port.PASSWORD),
                settings
                    .get("WARREN_PUBLIC_URL")
                    .orElse(ports.url(Port.PASSWORD).toString())
                    .replaceFirst("/+$", ""),
                ports.url(Port.RABBITMQ_MANAGEMENT),
                settings.get("SMTP_HOST").orElse(ports.url(Port.MAILPIT).toString()))
        + (withGateway ? "  Orders by JMS come from      " + jmsBroker() + "\n" : "");
  }

  /** A shop's own URL may hold a password. */
  private String jmsBroker() {
    return settings.get("JMS_BROKER_URL").isPresent()
        ? "JMS_BROKER_URL"
        : "tcp://" + ports.host() + ":" + ports.get(Port.JMS);
  }

  private String curl(String key) {
    return """

    Place an order:

    curl %s/api/v1/orders -H "Authorization: Bearer %s" \\
      -H 'Content-Type: application/json' -H 'Prefer: wait=5' \\
      -d '{"customer": {"email": "ada@example.com", "name": "Ada"}, "currency": "GBP", "paymentTerms": "invoice",
           "lines": [{"sku": "85123A", "name": "Heart lantern", "quantity": 6, "unitPrice": "2.55"}]}'

    """
        .formatted(ports.url(Port.ORDER), key);
  }
}
