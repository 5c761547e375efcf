package dev.warren.launcher;

/** The ports that Warren listens on. The setting for each is {@code <name>_PORT}. */
public enum Port {
  ORDER(8081),
  NOTIFICATION(8082),
  PASSWORD(8083),
  RABBITMQ(5672),
  RABBITMQ_MANAGEMENT(15672),
  MAILPIT_SMTP(1025),
  MAILPIT(8025),
  POSTGRES(15432),
  GATEWAY(8084),
  JMS(61616);

  private final int standard;

  Port(int standard) {
    this.standard = standard;
  }

  int standard() {
    return standard;
  }

  String setting() {
    return name() + "_PORT";
  }
}
