package dev.warren.runtime.peer;

import dev.warren.runtime.Eraser;
import dev.warren.runtime.http.MaxBody;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.validation.Valid;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** This service's part of an erasure. */
@Hidden
@RestController
public class LocalErasure {
  public static final String PATH = "/api/v1/admin/erasures/part";

  private static final Logger log = LoggerFactory.getLogger(LocalErasure.class);

  private final List<Eraser> erasers;

  LocalErasure(List<Eraser> erasers) {
    this.erasers = erasers;
  }

  @PostMapping(PATH)
  public Erased erase(@Valid @RequestBody @MaxBody(kibibytes = 16 << 10) Eraser.Customer customer) {
    var counts = new TreeMap<String, Integer>();
    erasers.forEach(eraser -> counts.putAll(eraser.erase(customer)));
    log.info("Erased {}", counts);
    return new Erased(counts);
  }

  /** How many of each kind of thing. */
  public record Erased(Map<String, Integer> counts) {}
}
