package dev.warren.system.harness;

import dev.warren.launcher.Child;
import dev.warren.launcher.Http;
import dev.warren.launcher.Ports;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import org.apache.activemq.ActiveMQConnectionFactory;

/** A running jms-gateway, and the port of its embedded broker. */
public record Gateway(Child process, Http health, int jmsPort, String password) {
  public String url() {
    return "tcp://" + Ports.LOOPBACK + ":" + jmsPort;
  }

  /** A plain JMS connection, not yet started. */
  public Connection connect() throws JMSException {
    return new ActiveMQConnectionFactory("warren", password, url()).createConnection();
  }
}
