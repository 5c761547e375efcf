package dev.warren.system.harness;

import dev.warren.launcher.Configuration;
import dev.warren.launcher.NativeServers;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** The servers as {@code ./run} starts them. */
final class ProcessServers implements Servers {
  private final Ports ports = Ports.allFree();
  private final NativeServers servers;

  ProcessServers(Path data) throws IOException {
    servers = new NativeServers(PROJECT, data, new Settings(Map.of()), ports, 1);
    servers.start();
  }

  @Override
  public Configuration configuration() {
    return servers.configuration();
  }

  @Override
  public Ports ports() {
    return ports;
  }

  @Override
  public void stopBroker() {
    servers.broker().close();
  }

  @Override
  public void startBroker() {
    servers.broker().start().awaitReady();
  }

  @Override
  public void close() {
    servers.close();
  }
}
