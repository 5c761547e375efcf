package dev.warren.runtime.http;

import dev.warren.runtime.json.FieldFault;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Type;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpStatus;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.RequestBodyAdviceAdapter;

/**
 * Refuses a body over its limit: unread if it states its length, else at the first byte too many.
 */
@RestControllerAdvice
class BodyLimit extends RequestBodyAdviceAdapter {
  private static final int DEFAULT_KIBIBYTES = 2 << 10;

  @Override
  public boolean supports(
      MethodParameter parameter, Type type, Class<? extends HttpMessageConverter<?>> converter) {
    return true;
  }

  @Override
  public HttpInputMessage beforeBodyRead(
      HttpInputMessage message,
      MethodParameter parameter,
      Type type,
      Class<? extends HttpMessageConverter<?>> converter)
      throws IOException {
    MaxBody own = parameter.getParameterAnnotation(MaxBody.class);
    int kibibytes = own == null ? DEFAULT_KIBIBYTES : own.kibibytes();
    int limit = kibibytes << 10;
    long stated = message.getHeaders().getContentLength();
    if (stated <= limit) {
      byte[] body = message.getBody().readNBytes(stated < 0 ? limit + 1 : (int) stated);
      if (body.length <= limit) {
        return new Read(message.getHeaders(), new ByteArrayInputStream(body));
      }
    }
    String size = kibibytes % 1024 == 0 ? kibibytes / 1024 + " MiB" : kibibytes + " KiB";
    throw Problem.of(HttpStatus.CONTENT_TOO_LARGE, FieldFault.BODY, "must be at most " + size);
  }

  private record Read(HttpHeaders getHeaders, InputStream getBody) implements HttpInputMessage {}
}
