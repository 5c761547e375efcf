package dev.warren.runtime.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JacksonException;

class InstantReaderTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-02-01T12:00:00Z",
        "2027-02-01 12:00:00.000z",
        "2027-02-01T13:00+01:00",
        "2027-02-01T17:30:00+0530",
        "2027-02-01 07:00:00-05"
      })
  void theUsualSpellingsOfOneTimeAreRead(String text) {
    assertThat(Json.TOLERANT.readValue('"' + text + '"', Instant.class))
        .isEqualTo("2027-02-01T12:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-02-01T12:00:00",
        "2027-02-01",
        "2027-02-30T12:00:00Z",
        "01/02/2027 12:00Z",
        "1801483200"
      })
  void whatIsNotOneCertainTimeIsRefused(String text) {
    assertThatThrownBy(() -> Json.TOLERANT.readValue('"' + text + '"', Instant.class))
        .isInstanceOf(JacksonException.class);
  }
}
