/** RabbitMQ: connections, exchanges and queues, and publishing with confirms. */
@NullMarked
package dev.warren.runtime.broker;

import org.jspecify.annotations.NullMarked;
