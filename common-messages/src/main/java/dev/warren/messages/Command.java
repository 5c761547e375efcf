package dev.warren.messages;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a record as work for exactly one consumer. It travels over the direct exchange. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Command {
  /** The routing key and CloudEvents type. */
  String value();

  /** Whether several may share a message of the broker. Only for small ones that name no person. */
  boolean bundled() default false;
}
