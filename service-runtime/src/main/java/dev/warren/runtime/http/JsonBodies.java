package dev.warren.runtime.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.warren.runtime.json.FieldFault;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Takes a JSON body off its connection, for a call that has it parsed later, in a batch. */
public final class JsonBodies {
  private final BodyLimit limit;
  private final JsonMapper json;

  JsonBodies(BodyLimit limit, JsonMapper json) {
    this.limit = limit;
    this.json = json;
  }

  /** The call's mapping must consume only JSON. */
  public <T> Body<T> take(HttpServletRequest request, Class<T> type) {
    try {
      return new Body<>(
          limit.bytesOf(
              request.getInputStream(),
              request.getContentLengthLong(),
              BodyLimit.DEFAULT_KIBIBYTES),
          MediaType.parseMediaType(request.getContentType()).getCharset(),
          type);
    } catch (IOException _) {
      throw refusal(FieldFault.NO_BODY);
    }
  }

  private static Problem refusal(FieldFault fault) {
    return Problem.of(HttpStatus.BAD_REQUEST, List.of(fault));
  }

  /** A body as it came. */
  public final class Body<T> {
    private final byte[] bytes;
    private final @Nullable Charset charset;
    private final Class<T> type;

    private Body(byte[] bytes, @Nullable Charset charset, Class<T> type) {
      this.bytes = bytes;
      this.charset = charset;
      this.type = type;
    }

    public int size() {
      return bytes.length;
    }

    /** Returns the content, or throws the {@link Problem}. */
    public T parse() {
      try {
        T content = bytes.length == 0 ? null : read();
        if (content == null) {
          throw refusal(FieldFault.NO_BODY);
        }
        return content;
      } catch (JacksonException e) {
        throw refusal(FieldFault.of(e));
      }
    }

    /** From bytes, broken Unicode is refused, where decoding would replace it. */
    private @Nullable T read() {
      return charset == null || charset.equals(US_ASCII) || charset.name().startsWith("UTF-")
          ? json.readValue(bytes, type)
          : json.readValue(new String(bytes, charset), type);
    }
  }
}
