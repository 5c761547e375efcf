package dev.warren.notification.console;

import static java.util.Objects.requireNonNullElse;

import dev.warren.runtime.http.PublicPaths;
import dev.warren.runtime.peer.Peers;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Passes the console's calls on under their own key, so that only this service need be reachable.
 */
@Hidden
@RestController
class Forwarding {
  private static final String PREFIX = "/api/v1/admin/services/";
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private final Peers peers;

  Forwarding(Peers peers) {
    this.peers = peers;
  }

  @Bean
  static PublicPaths console() {
    return new PublicPaths(List.of("/", "/index.html", "/console/**", "/webjars/**"));
  }

  @RequestMapping(PREFIX + "{service:order-service|password-service}/api/v1/**")
  ResponseEntity<byte[]> forward(
      @PathVariable String service,
      @RequestHeader(HttpHeaders.AUTHORIZATION) String key,
      @RequestBody(required = false) byte @Nullable [] body,
      HttpServletRequest request) {
    String uri = request.getRequestURI();
    String path =
        uri.substring(uri.indexOf('/', PREFIX.length()))
            + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
    HttpResponse<byte[]> answer =
        peers.send(
            service,
            request.getMethod(),
            path,
            key,
            requireNonNullElse(body, new byte[0]),
            TIMEOUT);
    return ResponseEntity.status(answer.statusCode())
        .header(
            HttpHeaders.CONTENT_TYPE,
            answer
                .headers()
                .firstValue(HttpHeaders.CONTENT_TYPE)
                .orElse(MediaType.APPLICATION_JSON_VALUE))
        .body(answer.body());
  }
}
