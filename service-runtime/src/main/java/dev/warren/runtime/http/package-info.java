/** What every HTTP API shares: keys, problem documents, limits, pages and OpenAPI. */
@NullMarked
package dev.warren.runtime.http;

import org.jspecify.annotations.NullMarked;
