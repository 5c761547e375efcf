package dev.warren.gateway;

import java.util.List;
import org.apache.activemq.broker.BrokerPlugin;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.util.DefaultIOExceptionHandler;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** A persistent ActiveMQ broker in this process, for a shop that names none of its own. */
@Component
class EmbeddedBroker implements SmartLifecycle {
  private static final String NAME = "warren";
  static final String URL = "vm://" + NAME + "?create=false";

  private static final long MEMORY_BYTES = 128 << 20;

  private static final int SEEN_BY_SELECTORS = 10_000;
  private static final int MAX_FRAME_BYTES = 16 << 20;

  private final JmsSettings settings;
  private volatile @Nullable BrokerService broker;

  EmbeddedBroker(JmsSettings settings) {
    this.settings = settings;
  }

  @Override
  public boolean isAutoStartup() {
    return settings.isEmbedded();
  }

  @Override
  public void start() {
    var service = new BrokerService();
    service.setBrokerName(NAME);
    service.setDataDirectory(settings.data());
    service.setUseJmx(false);
    service.setUseShutdownHook(false);

    service.getSystemUsage().getMemoryUsage().setLimit(MEMORY_BYTES);
    service.getSystemUsage().setSendFailIfNoSpace(true);
    service.setDestinationPolicy(policies());
    // A disk fault stops the broker. If the process ends too, it is started again.
    var onDiskFault = new DefaultIOExceptionHandler();
    onDiskFault.setSystemExitOnShutdown(true);
    service.setIoExceptionHandler(onDiskFault);
    service.setPlugins(new BrokerPlugin[] {next -> new Login(next, settings)});
    try {
      service.addConnector(
          "tcp://%s:%d?wireFormat.maxFrameSize=%d"
              .formatted(settings.address(), settings.port(), MAX_FRAME_BYTES));
      service.start();
    } catch (Exception e) {
      throw new IllegalStateException("The embedded broker did not start", e);
    }
    broker = service;
  }

  @Override
  public void stop() {
    var running = broker;
    broker = null;
    try {
      if (running != null) {
        running.stop();
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public boolean isRunning() {
    return broker != null;
  }

  /** It starts before the listeners and the cached connections, and stops after them. */
  @Override
  public int getPhase() {
    return -1;
  }

  /**
   * No destination may take the memory of all. A lasting one goes on to the disk; a temporary one
   * is full.
   */
  private static PolicyMap policies() {
    var lasting = new PolicyEntry();
    lasting.setMemoryLimit(MEMORY_BYTES / 4);
    lasting.setProducerFlowControl(false);
    lasting.setMaxPageSize(SEEN_BY_SELECTORS);
    var temporary = new PolicyEntry();
    temporary.setTempQueue(true);
    temporary.setMemoryLimit(MEMORY_BYTES / 16);

    var policies = new PolicyMap();
    policies.setDefaultEntry(lasting);
    policies.setPolicyEntries(List.of(temporary));
    return policies;
  }
}
