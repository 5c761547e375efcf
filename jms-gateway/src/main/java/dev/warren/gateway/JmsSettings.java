package dev.warren.gateway;

import jakarta.jms.InvalidSelectorException;
import org.apache.activemq.selector.SelectorParser;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code JMS_*} variables.
 *
 * @param brokerUrl of the shop's broker; with none, one is embedded at the address and port
 * @param data the embedded broker's folder
 */
@ConfigurationProperties("jms")
record JmsSettings(
    @DefaultValue("") String brokerUrl,
    @DefaultValue("") String username,
    @DefaultValue("") String password,
    @DefaultValue("") String selector,
    @DefaultValue("1") int consumers,
    @DefaultValue("127.0.0.1") String address,
    @DefaultValue("61616") int port,
    @DefaultValue("activemq-data") String data) {

  JmsSettings {
    if (brokerUrl.isBlank()) {
      username = username.isBlank() ? "warren" : username;
      if (password.isBlank()) {
        throw new IllegalArgumentException(
            "Set JMS_PASSWORD for the embedded broker, or JMS_BROKER_URL for your own");
      }
    }
    if (consumers < 1) {
      throw new IllegalArgumentException("JMS_CONSUMERS must be positive");
    }
    try {
      if (!selector.isBlank()) {
        SelectorParser.parse(selector);
      }
    } catch (InvalidSelectorException _) {
      throw new IllegalArgumentException("JMS_SELECTOR must be a selector such as tenant = 'acme'");
    }
  }

  boolean isEmbedded() {
    return brokerUrl.isBlank();
  }

  @Override
  public String toString() {
    return "JmsSettings[hidden]";
  }
}
