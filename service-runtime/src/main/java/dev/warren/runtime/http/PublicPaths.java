package dev.warren.runtime.http;

import java.util.List;

/** Declared as a bean, it opens these path patterns to callers with no key. */
public record PublicPaths(List<String> patterns) {}
