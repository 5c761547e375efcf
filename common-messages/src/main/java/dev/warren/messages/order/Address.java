package dev.warren.messages.order;

import dev.warren.messages.value.Text;
import org.jspecify.annotations.Nullable;

/** Where an order goes. Countries differ too much for any part to be required. */
public record Address(
    @Text(max = 200) @Nullable String name,
    @Text(max = 200) @Nullable String company,
    @Text(max = 200) @Nullable String line1,
    @Text(max = 200) @Nullable String line2,
    @Text(max = 200) @Nullable String city,
    @Text(max = 200) @Nullable String region,
    @Text(max = 50) @Nullable String postalCode,
    @Text(max = 100) @Nullable String country) {}
