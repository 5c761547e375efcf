package dev.warren.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warren.runtime.Sha256;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.web.filter.OncePerRequestFilter;

/** Authenticates a request by its bearer key. */
final class ApiKeyFilter extends OncePerRequestFilter {
  static final String READ = "ROLE_READ";
  static final String SHOP = "ROLE_SHOP";
  static final String ADMIN = "ROLE_ADMIN";
  private static final String SCHEME = "Bearer ";

  private final List<Grant> grants = new ArrayList<>();

  ApiKeyFilter(ApiKeys keys) {
    grant(keys.adminKey(), ADMIN, SHOP, READ);
    grant(keys.apiKey(), SHOP, READ);
    grant(keys.readKey(), READ);
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    String header = request.getHeader(HttpHeaders.AUTHORIZATION);
    if (header != null && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      byte[] offered = header.substring(SCHEME.length()).strip().getBytes(UTF_8);
      for (Grant grant : grants) {
        if (MessageDigest.isEqual(offered, grant.key)) {
          SecurityContextHolder.setContext(new SecurityContextImpl(grant.caller));
          break;
        }
      }
    }
    chain.doFilter(request, response);
  }

  private void grant(List<String> keys, String... roles) {
    for (String key : keys) {
      if (!key.isBlank()) {
        // Enough of its digest to tell in an audit whose key it was.
        String name = "key " + HexFormat.of().formatHex(Sha256.bytesOf(key.strip()), 0, 3);
        grants.add(
            new Grant(
                key,
                new PreAuthenticatedAuthenticationToken(
                    name, "", AuthorityUtils.createAuthorityList(roles))));
      }
    }
  }

  private static final class Grant {
    private final byte[] key;
    private final Authentication caller;

    Grant(String key, Authentication caller) {
      this.key = key.strip().getBytes(UTF_8);
      this.caller = caller;
    }
  }
}
