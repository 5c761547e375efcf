package dev.warren.runtime.http;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The keys of each kind. Several of a kind let a shop rotate them without a gap. */
@ConfigurationProperties("warren")
record ApiKeys(List<String> apiKey, List<String> adminKey, @DefaultValue List<String> readKey) {
  @Override
  public String toString() {
    return "ApiKeys[hidden]";
  }
}
