package dev.warren.runtime.http;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.connector.Connector;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.autoconfigure.TomcatServerProperties;

/**
 * Tomcat's pool, with virtual threads. Spring Boot's own switch would lift the pool's limit, and
 * with it the bound on the memory that requests hold.
 */
final class RequestThreads implements TomcatConnectorCustomizer, AutoCloseable {

  private final ThreadPoolExecutor pool;

  RequestThreads(TomcatServerProperties tomcat) {
    // Idle threads stay, since a wait with a timeout would wake the JVM's timer for each request.
    int size = tomcat.getThreads().getMax();
    pool =
        new ThreadPoolExecutor(
            size,
            size,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofVirtual().name("http-", 1).factory());
  }

  /** How many requests wait for a thread. */
  int waiting() {
    return pool.getQueue().size();
  }

  @Override
  public void customize(Connector connector) {
    connector.getProtocolHandler().setExecutor(pool);
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
