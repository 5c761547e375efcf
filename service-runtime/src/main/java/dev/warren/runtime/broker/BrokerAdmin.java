package dev.warren.runtime.broker;

import dev.warren.runtime.EventBindings;
import dev.warren.runtime.work.BusyException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.amqp.AmqpException;
import org.springframework.amqp.core.AmqpAdmin;
import org.springframework.amqp.core.QueueInformation;

/** What services may ask of the broker, besides publishing and consuming. */
public final class BrokerAdmin implements EventBindings {
  private final AmqpAdmin admin;
  private final Topology topology;

  BrokerAdmin(AmqpAdmin admin, Topology topology) {
    this.admin = admin;
    this.topology = topology;
  }

  @Override
  public void bind(Set<String> types) {
    topology.bindingsOf(types).forEach(binding -> tell(() -> admin.declareBinding(binding)));
  }

  @Override
  public void unbind(Set<String> types) {
    topology.bindingsOf(types).forEach(binding -> tell(() -> admin.removeBinding(binding)));
  }

  /** How many messages are ready in a queue. Those that a consumer holds are not counted. */
  public long depthOf(String queue) {
    return infoOn(queue).getMessageCount();
  }

  /** The same, unless the queue has a consumer. */
  public OptionalLong depthUnlessConsumed(String queue) {
    QueueInformation info = infoOn(queue);
    return info.getConsumerCount() > 0
        ? OptionalLong.empty()
        : OptionalLong.of(info.getMessageCount());
  }

  public int consumersOf(String queue) {
    return infoOn(queue).getConsumerCount();
  }

  private QueueInformation infoOn(String queue) {
    return ask(() ->
        Optional.ofNullable(admin.getQueueInfo(queue))
            .orElseThrow(() -> new AmqpException("no answer about " + queue)));
  }

  private void tell(Runnable request) {
    ask(() -> {
      request.run();
      return true;
    });
  }

  private <T> T ask(Supplier<T> request) {
    try {
      topology.ensureDeclared();
      return request.get();
    } catch (AmqpException _) {
      topology.declareAgain();
      throw new BusyException("the broker is unreachable");
    }
  }
}
