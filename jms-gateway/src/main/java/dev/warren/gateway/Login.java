package dev.warren.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.security.MessageDigest;
import org.apache.activemq.broker.Broker;
import org.apache.activemq.broker.BrokerFilter;
import org.apache.activemq.broker.ConnectionContext;
import org.apache.activemq.command.ConnectionInfo;

/**
 * Admits only the one login to the embedded broker: it places orders, and events name customers.
 */
final class Login extends BrokerFilter {
  private final JmsSettings settings;

  Login(Broker next, JmsSettings settings) {
    super(next);
    this.settings = settings;
  }

  @Override
  public void addConnection(ConnectionContext context, ConnectionInfo client) throws Exception {
    byte[] offered = requireNonNullElse(client.getPassword(), "").getBytes(UTF_8);
    if (!settings.username().equals(client.getUserName())
        || !MessageDigest.isEqual(offered, settings.password().getBytes(UTF_8))) {
      throw new SecurityException("Connect with JMS_USERNAME and JMS_PASSWORD");
    }
    super.addConnection(context, client);
  }
}
