package dev.warren.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warren.runtime.json.FieldFault;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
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

  /** What it returns gives the content, or throws the {@link Problem}. */
  public <T> Supplier<T> take(HttpServletRequest request, Class<T> type) {
    byte[] body;
    try {
      body =
          limit.bytesOf(
              request.getInputStream(),
              request.getContentLengthLong(),
              BodyLimit.DEFAULT_KIBIBYTES);
    } catch (IOException cutShort) {
      throw refusal(FieldFault.NO_BODY);
    }
    String stated = request.getCharacterEncoding();
    Charset charset = stated == null ? UTF_8 : Charset.forName(stated);
    return () -> parse(body, charset, type);
  }

  private <T> T parse(byte[] body, Charset charset, Class<T> type) {
    try {
      T content =
          body.length == 0
              ? null
              : charset.equals(UTF_8)
                  ? json.readValue(body, type)
                  : json.readValue(new String(body, charset), type);
      if (content == null) {
        throw refusal(FieldFault.NO_BODY);
      }
      return content;
    } catch (JacksonException e) {
      throw refusal(FieldFault.of(e));
    }
  }

  private static Problem refusal(FieldFault fault) {
    return Problem.of(HttpStatus.BAD_REQUEST, List.of(fault));
  }
}
