package dev.warren.gateway;

import static java.util.Objects.requireNonNull;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;
import org.springframework.jms.listener.DefaultMessageListenerContainer;

/**
 * Lets a listener take the messages that wait behind its own into the same transaction. Spring
 * would commit each one by itself, at the price of two writes to disk.
 */
final class Backlog extends DefaultJmsListenerContainerFactory {
  private static final ThreadLocal<MessageConsumer> CONSUMER = new ThreadLocal<>();

  /** The next message that has reached this listener's consumer, with no waiting. */
  @Nullable Message poll() throws JMSException {
    return requireNonNull(CONSUMER.get()).receiveNoWait();
  }

  @Override
  protected DefaultMessageListenerContainer createContainerInstance() {
    return new DefaultMessageListenerContainer() {
      @Override
      protected @Nullable Message receiveMessage(MessageConsumer from) throws JMSException {
        CONSUMER.set(from);
        return super.receiveMessage(from);
      }
    };
  }
}
