package dev.warren.notification.live;

import dev.warren.runtime.http.PublicPaths;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.task.SyncTaskExecutor;
import org.springframework.core.task.support.TaskExecutorAdapter;
import org.springframework.messaging.simp.config.ChannelRegistration;
import org.springframework.messaging.simp.config.MessageBrokerRegistry;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.web.socket.config.annotation.EnableWebSocketMessageBroker;
import org.springframework.web.socket.config.annotation.StompEndpointRegistry;
import org.springframework.web.socket.config.annotation.WebSocketMessageBrokerConfigurer;
import org.springframework.web.socket.config.annotation.WebSocketTransportRegistration;

@Configuration(proxyBeanMethods = false)
@EnableWebSocketMessageBroker
class LiveConfiguration implements WebSocketMessageBrokerConfigurer {
  private static final int SENDING_THREADS = 16;
  private static final long HEARTBEAT_MILLIS = 10_000;
  private static final int MAX_SEND_MILLIS = 5000;
  private static final String BUFFER_BYTES = String.valueOf(Clients.MAX_FRAME_BYTES);

  static {
    // Tomcat reads it once, before the first connection, and has no other setting for these
    // buffers.
    System.setProperty("org.apache.tomcat.websocket.DEFAULT_BUFFER_SIZE", BUFFER_BYTES);
  }

  private final Gate gate;
  private final Clients clients;
  private final TaskScheduler scheduler;

  LiveConfiguration(
      Gate gate, Clients clients, @Qualifier("taskScheduler") TaskScheduler scheduler) {
    this.gate = gate;
    this.clients = clients;
    this.scheduler = scheduler;
  }

  @Bean
  static PublicPaths socket() {
    return new PublicPaths(List.of("/ws/**"));
  }

  @Bean
  static FilterRegistrationBean<NoCompression> noCompression() {
    var registration = new FilterRegistrationBean<>(new NoCompression());
    registration.addUrlPatterns("/ws/*");
    return registration;
  }

  @Bean
  static TomcatConnectorCustomizer smallSocketBuffers() {
    return connector -> {
      connector.setProperty("socket.appReadBufSize", BUFFER_BYTES);
      connector.setProperty("socket.appWriteBufSize", BUFFER_BYTES);
    };
  }

  /** Any origin may connect: a client proves itself in its frames, and no cookie counts. */
  @Override
  public void registerStompEndpoints(StompEndpointRegistry endpoints) {
    endpoints.addEndpoint("/ws").setAllowedOriginPatterns("*");
    endpoints
        .addEndpoint("/ws")
        .setAllowedOriginPatterns("*")
        .withSockJS()
        .setSessionCookieNeeded(false)
        .setClientLibraryUrl("about:blank");
  }

  @Override
  public void configureMessageBroker(MessageBrokerRegistry broker) {
    broker
        .setApplicationDestinationPrefixes("/app")
        .enableSimpleBroker("/topic", "/queue")
        .setHeartbeatValue(new long[] {HEARTBEAT_MILLIS, HEARTBEAT_MILLIS})
        .setTaskScheduler(scheduler);
  }

  @Override
  public void configureWebSocketTransport(WebSocketTransportRegistration transport) {
    transport
        .setMessageSizeLimit(Clients.MAX_FRAME_BYTES)
        .setSendBufferSizeLimit(1 << 20)
        .setSendTimeLimit(MAX_SEND_MILLIS)
        .addDecoratorFactory(clients::tracking);
  }

  /** On the thread that read the frame, so that a client's frames keep their order. */
  @Override
  public void configureClientInboundChannel(ChannelRegistration inbound) {
    inbound.executor(new SyncTaskExecutor()).interceptors(gate);
  }

  /**
   * Spring Boot would hand this to the service's executor, where a stuck client would hold up mail.
   */
  @Override
  public void configureClientOutboundChannel(ChannelRegistration outbound) {
    var threads = Thread.ofPlatform().daemon().name("live-", 1).factory();
    var pool =
        new ThreadPoolExecutor(
            SENDING_THREADS,
            SENDING_THREADS,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(10_000),
            threads,
            new ThreadPoolExecutor.DiscardOldestPolicy());
    pool.allowCoreThreadTimeOut(true);
    outbound.executor(new TaskExecutorAdapter(pool));
  }
}
