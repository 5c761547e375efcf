package dev.warren.runtime.http;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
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
final class Shedding extends OncePerRequestFilter implements Ordered {
  private static final int MAX_WAITING = 500;

  private final Counter refusals;
  private final byte[] refusal;
  private final RequestThreads threads;

  Shedding(RequestThreads threads, JsonMapper json, MeterRegistry meters) {
    this.threads = threads;
    this.refusals = meters.counter("warren.requests.refused", "cause", "threads");
    this.refusal =
        json.writeValueAsBytes(
            Problem.busy(HttpStatus.SERVICE_UNAVAILABLE, "too many requests are waiting")
                .getBody());
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    if (threads.waiting() > MAX_WAITING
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
}
