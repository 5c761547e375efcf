package dev.warren.launcher;

import java.util.Locale;

/** Warren's services. */
public enum Service {
  ORDER(Port.ORDER),
  NOTIFICATION(Port.NOTIFICATION),
  PASSWORD(Port.PASSWORD);

  private final Port port;

  Service(Port port) {
    this.port = port;
  }

  /** The name of its module, its jar and its log. */
  public String module() {
    return name().toLowerCase(Locale.ROOT) + "-service";
  }

  /** The name of its database, and of the role that owns it. */
  public String database() {
    return "warren_" + name().toLowerCase(Locale.ROOT);
  }

  /** The setting by which the other services find it. */
  public String urlSetting() {
    return "WARREN_" + name() + "_URL";
  }

  public Port port() {
    return port;
  }
}
