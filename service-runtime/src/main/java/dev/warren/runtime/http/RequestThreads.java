package dev.warren.runtime.http;

import dev.warren.runtime.work.LightThreads;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.connector.Connector;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.autoconfigure.TomcatServerProperties;

/**
 * Tomcat's pool, with light threads. Spring Boot's own switch would lift the pool's limit, and with
 * it the bound on the memory that requests hold.
 */
final class RequestThreads implements TomcatConnectorCustomizer, AutoCloseable {
  private final TaskQueue queue = new TaskQueue();
  private final ThreadPoolExecutor pool;

  RequestThreads(TomcatServerProperties tomcat) {
    var sizes = tomcat.getThreads();
    pool =
        new ThreadPoolExecutor(
            Math.min(sizes.getMinSpare(), sizes.getMax()),
            sizes.getMax(),
            1,
            TimeUnit.MINUTES,
            queue,
            LightThreads.named("http-"));
    queue.setParent(pool);
  }

  /** How many requests wait for a thread. */
  int waiting() {
    return queue.size();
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
