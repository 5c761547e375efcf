package dev.warren.runtime.http;

import dev.warren.messages.value.TextRule;
import jakarta.servlet.DispatcherType;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.annotation.web.configurers.HeadersConfigurer;
import org.springframework.security.config.observation.SecurityObservationSettings;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.security.web.header.writers.StaticHeadersWriter;

/** Which key may call what. */
@AutoConfiguration(
    beforeName = {
      "org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration",
      "org.springframework.boot.security.autoconfigure.actuate.web.servlet.ManagementWebSecurityAutoConfiguration"
    })
@EnableConfigurationProperties(ApiKeys.class)
class AccessConfiguration {
  /** The request as a whole is timed already. */
  @Bean
  SecurityObservationSettings noSecurityObservations() {
    return SecurityObservationSettings.noObservations();
  }

  /** The usual rules for headers, without the patterns that make them slow. */
  @Bean
  HttpFirewall firewall() {
    var firewall = new StrictHttpFirewall();
    firewall.setAllowedHeaderNames(TextRule::isOneLine);
    firewall.setAllowedHeaderValues(TextRule::isOneLine);
    return firewall;
  }

  @Bean
  SecurityFilterChain access(HttpSecurity http, ApiKeys keys, ObjectProvider<PublicPaths> opened) {
    String[] open =
        Stream.concat(
                Stream.of(
                    "/actuator/health/**", "/v3/api-docs/**", "/swagger-ui.html", "/swagger-ui/**"),
                opened.stream().flatMap(paths -> paths.patterns().stream()))
            .toArray(String[]::new);
    // Every request carries its key and no cookie, so there is no session to keep or to forge.
    return http.csrf(AbstractHttpConfigurer::disable)
        .sessionManagement(AbstractHttpConfigurer::disable)
        .requestCache(AbstractHttpConfigurer::disable)
        .logout(AbstractHttpConfigurer::disable)
        .headers(headers ->
            headers
                .xssProtection(HeadersConfigurer.XXssConfig::disable)
                .cacheControl(HeadersConfigurer.CacheControlConfig::disable)
                .addHeaderWriter(new StaticHeadersWriter(HttpHeaders.CACHE_CONTROL, "no-store")))
        .addFilterBefore(new ApiKeyFilter(keys), AuthorizationFilter.class)
        .exceptionHandling(refusals ->
            refusals.authenticationEntryPoint((_, response, _) -> {
              response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
              response.sendError(HttpStatus.UNAUTHORIZED.value());
            }))
        .authorizeHttpRequests(calls ->
            calls
                .dispatcherTypeMatchers(DispatcherType.ASYNC, DispatcherType.ERROR)
                .permitAll()
                .requestMatchers(open)
                .permitAll()
                .requestMatchers("/api/v1/admin/**")
                .hasAuthority(ApiKeyFilter.ADMIN)
                .requestMatchers(HttpMethod.GET, "/api/v1/orders/**", "/api/v1/notifications/**")
                .hasAuthority(ApiKeyFilter.READ)
                .anyRequest()
                .hasAuthority(ApiKeyFilter.SHOP))
        .build();
  }
}
