package dev.warren.messages.value;

import jakarta.validation.Constraint;
import jakarta.validation.Payload;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** One bare mail address. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.PARAMETER})
@Constraint(validatedBy = MailAddressRule.class)
public @interface MailAddress {
  String message() default
      "must be one mail address such as ada@example.com, with no name, space or line break";

  Class<?>[] groups() default {};

  Class<? extends Payload>[] payload() default {};
}
