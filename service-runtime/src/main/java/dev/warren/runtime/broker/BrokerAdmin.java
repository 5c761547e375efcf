package dev.warren.runtime.broker;

import dev.warren.runtime.DeadLetters;
import dev.warren.runtime.EventBindings;
import dev.warren.runtime.work.BusyException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.amqp.AmqpException;
import org.springframework.amqp.core.AmqpAdmin;

/** What services may ask of the broker, besides publishing and consuming. */
final class BrokerAdmin implements EventBindings, DeadLetters {
  private final AmqpAdmin admin;
  private final Topology topology;

  BrokerAdmin(AmqpAdmin admin, Topology topology) {
    this.admin = admin;
    this.topology = topology;
  }

  @Override
  public void bind(Set<String> types) {
    ask(() -> topology.bindingsOf(types).forEach(admin::declareBinding));
  }

  @Override
  public void unbind(Set<String> types) {
    ask(() -> topology.bindingsOf(types).forEach(admin::removeBinding));
  }

  @Override
  public Map<String, Long> counts() {
    var counts = new TreeMap<String, Long>();
    ask(
        () ->
            topology
                .deadLetterQueues()
                .forEach(
                    queue ->
                        Optional.ofNullable(admin.getQueueInfo(queue))
                            .ifPresent(info -> counts.put(queue, info.getMessageCount()))));
    return counts;
  }

  private void ask(Runnable request) {
    try {
      topology.ensureDeclared();
      request.run();
    } catch (AmqpException e) {
      topology.declareAgain();
      throw new BusyException("the broker is unreachable");
    }
  }
}
