package dev.warren.runtime.http;

import dev.warren.runtime.json.FieldFault;
import dev.warren.runtime.work.HeapShare;
import jakarta.servlet.ServletRequestEvent;
import jakarta.servlet.ServletRequestListener;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.reflect.Type;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpStatus;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.servlet.mvc.method.annotation.RequestBodyAdviceAdapter;

/**
 * Refuses a body over its limit: unread if it states its length, else at the first byte too many. A
 * large one is read only once there is room for it on the heap.
 */
@RestControllerAdvice
class BodyLimit extends RequestBodyAdviceAdapter implements ServletRequestListener {
  static final int DEFAULT_KIBIBYTES = 2 << 10;

  private static final int SMALL_BYTES = 16 << 10;
  private static final String ROOM = BodyLimit.class.getName();

  private final HeapShare heap;

  BodyLimit(HeapShare heap) {
    this.heap = heap;
  }

  /** Not before: a request that waits for a decision still holds its order. */
  @Override
  public void requestDestroyed(ServletRequestEvent event) {
    if (event.getServletRequest().getAttribute(ROOM) instanceof HeapShare.Room room) {
      room.keep(0);
    }
  }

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
    byte[] body = bytesOf(message.getBody(), message.getHeaders().getContentLength(), kibibytes);
    return new Read(message.getHeaders(), new ByteArrayInputStream(body));
  }

  /** The stated length is negative if there is none. */
  byte[] bytesOf(InputStream stream, long stated, int kibibytes) throws IOException {
    int limit = kibibytes << 10;
    if (stated <= limit) {
      byte[] body = read(stream, stated < 0 ? limit + 1 : (int) stated);
      if (body.length <= limit) {
        return body;
      }
    }
    String size = kibibytes % 1024 == 0 ? kibibytes / 1024 + " MiB" : kibibytes + " KiB";
    throw Problem.of(HttpStatus.CONTENT_TOO_LARGE, FieldFault.BODY, "must be at most " + size);
  }

  private byte[] read(InputStream body, int most) throws IOException {
    byte[] start = body.readNBytes(Math.min(most, SMALL_BYTES + 1));
    if (start.length <= SMALL_BYTES) {
      return start;
    }
    HeapShare.Room room = heap.take(most);
    RequestContextHolder.currentRequestAttributes()
        .setAttribute(ROOM, room, RequestAttributes.SCOPE_REQUEST);
    byte[] whole = new SequenceInputStream(new ByteArrayInputStream(start), body).readNBytes(most);
    room.keep(whole.length);
    return whole;
  }

  private record Read(HttpHeaders getHeaders, InputStream getBody) implements HttpInputMessage {}
}
