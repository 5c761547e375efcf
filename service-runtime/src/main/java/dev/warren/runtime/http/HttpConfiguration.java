package dev.warren.runtime.http;

import dev.warren.runtime.json.Json;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.http.ProblemDetail;
import tools.jackson.databind.json.JsonMapper;

@AutoConfiguration(
    beforeName = {
      "org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration",
      "org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration"
    })
@Import({
  RequestThreads.class,
  Shedding.class,
  CorrelationFilter.class,
  RequestTimers.class,
  BodyLimit.class,
  JsonBodies.class,
  Problems.class,
  RefusalController.class
})
class HttpConfiguration {
  @Bean
  JsonMapper requestMapper() {
    return Json.strict()
        .addMixIn(
            ProblemDetail.class,
            org.springframework.http.converter.json.ProblemDetailJacksonMixin.class)
        .build();
  }
}
