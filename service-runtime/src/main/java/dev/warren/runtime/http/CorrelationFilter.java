package dev.warren.runtime.http;

import dev.warren.runtime.Spans;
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
import org.springframework.web.servlet.HandlerMapping;

/** Gives each call of the API a correlation id and a span, and times and logs it. */
final class CorrelationFilter extends OncePerRequestFilter implements Ordered {
  private static final Logger log = LoggerFactory.getLogger("dev.warren.Request");
  private static final String HEADER = "X-Correlation-Id";
  private static final String BEGUN = Begun.class.getName();

  private final Spans spans;
  private final RequestTimers timers;

  CorrelationFilter(Spans spans, RequestTimers timers) {
    this.spans = spans;
    this.timers = timers;
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    Begun begun =
        request.getAttribute(BEGUN) instanceof Begun earlier
            ? earlier
            : new Begun(
                spans.startRequest(
                    request.getMethod(),
                    request.getHeader(HEADER),
                    request.getHeader("traceparent")),
                System.nanoTime());
    request.setAttribute(BEGUN, begun);
    Spans.Open open = begun.span();
    response.setHeader(HEADER, open.correlation().id());
    var scope = open.correlation().enter();
    try (scope) {
      chain.doFilter(request, response);
      if (!request.isAsyncStarted()) {
        end(begun, request, response);
      }
    }
  }

  private void end(Begun begun, HttpServletRequest request, HttpServletResponse response) {
    Spans.Open open = begun.span();
    String route =
        request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE)
                instanceof String pattern
            ? pattern
            : "";
    timers.record(
        request.getMethod(), route, response.getStatus(), System.nanoTime() - begun.nanos());
    open.span()
        .updateName(request.getMethod() + " " + route)
        .setAttribute("http.response.status_code", response.getStatus());
    open.end(response.getStatus() >= HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
    // A customer's address stays out of the log, and with it every query.
    String path = request.getRequestURI();
    String location = response.getHeader(HttpHeaders.LOCATION);
    log.info(
        "{} {} answered {}{}",
        request.getMethod(),
        path.contains("@") || path.contains("%40") ? route : path,
        response.getStatus(),
        location == null ? "" : " " + location);
  }

  @Override
  protected boolean shouldNotFilter(HttpServletRequest request) {
    return !request.getRequestURI().startsWith("/api/");
  }

  @Override
  protected boolean shouldNotFilterAsyncDispatch() {
    return false;
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE + 1;
  }

  private record Begun(Spans.Open span, long nanos) {}
}
