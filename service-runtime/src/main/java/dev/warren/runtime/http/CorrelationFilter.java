package dev.warren.runtime.http;

import dev.warren.runtime.Correlation;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.web.filter.OncePerRequestFilter;

/** Gives each request a correlation id, returns it in a header, and logs the request's end. */
final class CorrelationFilter extends OncePerRequestFilter implements Ordered {
  private static final Logger log = LoggerFactory.getLogger("dev.warren.Request");
  private static final String HEADER = "X-Correlation-Id";

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    String id = isAsyncDispatch(request) ? response.getHeader(HEADER) : request.getHeader(HEADER);
    var correlation = Correlation.of(id, request.getHeader("traceparent"));
    response.setHeader(HEADER, correlation.id());
    var scope = correlation.enter();
    try (scope) {
      chain.doFilter(request, response);
      // The query is left out: it may hold a customer's address.
      String path = request.getRequestURI();
      if (!request.isAsyncStarted() && path.startsWith("/api/")) {
        String location = response.getHeader(HttpHeaders.LOCATION);
        log.info(
            "{} {} answered {}{}",
            request.getMethod(),
            path,
            response.getStatus(),
            location == null ? "" : " " + location);
      }
    }
  }

  @Override
  protected boolean shouldNotFilterAsyncDispatch() {
    return false;
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }
}
