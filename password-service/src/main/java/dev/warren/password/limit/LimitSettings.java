package dev.warren.password.limit;

import dev.warren.runtime.Rate;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** Set by the {@code RESET_*} variables. */
@ConfigurationProperties("reset")
record LimitSettings(
    Rate requestsPerClient, Rate submitsPerClient, Rate mailsPerAddress, Rate mailsInAll) {}
