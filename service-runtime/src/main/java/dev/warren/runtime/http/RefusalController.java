package dev.warren.runtime.http;

import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Gives a problem document to requests that were refused before they reached a controller. */
@Hidden
@RestController
class RefusalController implements ErrorController {
  @RequestMapping("/error")
  ResponseEntity<Object> refusal(HttpServletRequest request) {
    HttpStatus status =
        request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code
            ? HttpStatus.valueOf(code)
            : HttpStatus.NOT_FOUND;
    String detail =
        switch (status) {
          case UNAUTHORIZED -> "Send a valid key in the header Authorization: Bearer <key>";
          case FORBIDDEN -> "This key may not make this call";
          default -> status.getReasonPhrase();
        };
    return Problems.answer(new Problem(status, detail));
  }
}
