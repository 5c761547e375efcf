package dev.warren.runtime.http;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.catalina.connector.Connector;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.filter.OncePerRequestFilter;
import tools.jackson.databind.json.JsonMapper;

/**
 * Refuses calls while too many wait for a thread. That costs little, so the rest are answered in
 * time. An operator's calls always pass.
 */
final class Shedding extends OncePerRequestFilter implements Ordered, TomcatConnectorCustomizer {
  private static final int MAX_WAITING = 500;

  private final Counter refusals;
  private final byte[] refusal;
  private volatile @Nullable Connector connector;

  Shedding(JsonMapper json, MeterRegistry meters) {
    this.refusals = meters.counter("warren.requests.refused", "cause", "threads");
    this.refusal =
        json.writeValueAsBytes(
            Problem.busy(HttpStatus.SERVICE_UNAVAILABLE, "too many requests are waiting")
                .getBody());
  }

  @Override
  public void customize(Connector served) {
    connector = served;
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    if (isOverrun()
        && request.getRequestURI().startsWith("/api/")
        && !request.getRequestURI().startsWith("/api/v1/admin/")) {
      refusals.increment();
      response.setStatus(HttpStatus.SERVICE_UNAVAILABLE.value());
      response.setHeader(HttpHeaders.RETRY_AFTER, Problem.RETRY_AFTER_SECONDS);
      response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
      response.setContentLength(refusal.length);
      response.getOutputStream().write(refusal);
    } else {
      chain.doFilter(request, response);
    }
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  private boolean isOverrun() {
    var served = connector;
    return served != null
        && served.getProtocolHandler().getExecutor()
            instanceof org.apache.tomcat.util.threads.ThreadPoolExecutor threads
        && threads.getQueue().size() > MAX_WAITING;
  }
}
