package dev.warren.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The keys of each kind. Several of a kind let a shop rotate them without a gap. */
@ConfigurationProperties("warren")
public record ApiKeys(
    List<String> apiKey, List<String> adminKey, @DefaultValue List<String> readKey) {
  public boolean isAdminKey(String offered) {
    return adminKey.stream()
        .anyMatch(key ->
            !key.isBlank()
                && MessageDigest.isEqual(offered.getBytes(UTF_8), key.strip().getBytes(UTF_8)));
  }

  /** The header with which this service calls another. */
  public String ownAuthorization() {
    return "Bearer "
        + adminKey.stream().filter(key -> !key.isBlank()).findFirst().orElseThrow().strip();
  }

  @Override
  public String toString() {
    return "ApiKeys[hidden]";
  }
}
