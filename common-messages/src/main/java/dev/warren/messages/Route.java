package dev.warren.messages;

/** Where a message is published. The key is also its CloudEvents type. */
public record Route(String exchange, String key) {
  public static final String COMMANDS = "warren.commands";
  public static final String EVENTS = "warren.events";
  public static final String LIVE = "warren.live";

  /** The route that a message type declares. */
  public static Route of(Class<?> type) {
    var command = type.getAnnotation(Command.class);
    if (command != null) {
      return new Route(COMMANDS, command.value());
    }
    var event = type.getAnnotation(Event.class);
    if (event != null) {
      return new Route(EVENTS, event.value());
    }
    var live = type.getAnnotation(Live.class);
    if (live != null) {
      return new Route(LIVE, live.value());
    }
    throw new IllegalArgumentException(type.getName() + " needs @Command, @Event or @Live");
  }
}
