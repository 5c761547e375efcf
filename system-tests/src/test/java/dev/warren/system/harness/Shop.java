package dev.warren.system.harness;

import dev.warren.launcher.Service;
import java.util.Map;
import java.util.UUID;

/** All three services with their default settings, shared by the tests that break nothing. */
public final class Shop {
  public static final String READ_KEY = "read-" + UUID.randomUUID();
  public static final String OLD_READ_KEY = "read-" + UUID.randomUUID();

  public static final Sandbox SANDBOX = new Sandbox("shop");
  private static final Map<Service, Instance> SERVICES = launch();
  public static final Instance ORDERS = SERVICES.get(Service.ORDER);
  public static final Instance NOTIFICATIONS = SERVICES.get(Service.NOTIFICATION);
  public static final Instance PASSWORDS = SERVICES.get(Service.PASSWORD);

  private Shop() {}

  private static Map<Service, Instance> launch() {
    return SANDBOX.launchAll(
        Map.ofEntries(
            Visitor.BEHIND_PROXY,
            Map.entry("WARREN_READ_KEY", READ_KEY + ", " + OLD_READ_KEY),
            Map.entry("WEBHOOK_ALLOWED_HOSTS", "localhost"),
            Map.entry("WEBHOOK_RETRY_DELAYS", "100ms,200ms"),
            Map.entry("ASYNC_QUEUE_CAPACITY", "77"),
            Map.entry("PASSWORD_ASYNC_QUEUE_CAPACITY", "7"),
            Map.entry("PASSWORD_ASYNC_CORE_POOL_SIZE", "3"),
            Map.entry("PASSWORD_ASYNC_MAX_POOL_SIZE", "5"),
            Map.entry("PASSWORD_ASYNC_THREAD_NAME_PREFIX", "own-"),
            Map.entry("PASSWORD_ASYNC_ALLOW_CORE_THREAD_TIMEOUT", "true"),
            Map.entry("PASSWORD_ASYNC_KEEP_ALIVE_SECONDS", "9"),
            Map.entry("PASSWORD_ASYNC_REJECTED_EXECUTION_HANDLER", "DISCARD_OLDEST"),
            Map.entry("PASSWORD_ASYNC_WAIT_FOR_TASKS_TO_COMPLETE_ON_SHUTDOWN", "false"),
            Map.entry("PASSWORD_ASYNC_AWAIT_TERMINATION_SECONDS", "11")));
  }
}
