package dev.warren.notification.compose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplatesTest {
  @TempDir private Path folder;

  @Test
  void germanHasEveryKeyWithTheSamePlaces() throws IOException {
    var files = new TemplateFiles("");

    assertThat(files.words("de")).containsOnlyKeys(files.words("en").keySet());
    files
        .words("en")
        .forEach((key, text) ->
            assertThat(files.words("de").get(key).replaceAll("\\D", ""))
                .as(key)
                .isEqualTo(text.replaceAll("\\D", "")));
  }

  @ParameterizedTest
  @CsvSource({
    "de-AT, Servus",
    "de_AT.UTF-8, Servus",
    "DE, Hallo",
    "de-CH, Hallo",
    "fr, Hello",
    "nonsense!, Hello",
    ", Hello"
  })
  void theBestFileForALocaleIsTaken(String locale, String expected) throws IOException {
    write("note/subject.ftl", "Note");
    write("note/text.ftl", "Hello");
    write("note/text_de.ftl", "Hallo");
    write("note/text_de_AT.ftl", "\uFEFFServus\r\n");

    assertThat(render("note", locale, Map.of()).text()).isEqualTo(expected);
  }

  @Test
  void amountsAndDatesFollowTheLanguageOfTheText() throws IOException {
    write("note/subject.ftl", "Note");
    write("note/subject_de.ftl", "Notiz");
    write(
        "note/text.ftl",
        "${locale.money(sum, 'EUR')} ${locale.money(5, 'JPY')} ${locale.date(at)} ${id}");
    Map<String, Object> data = Map.of("sum", "1234.5", "at", "2027-02-28T23:30:00Z", "id", 12345);

    assertThat(render("note", "de", data).text())
        .isEqualTo("1.234,50\u00a0€ 5\u00a0¥ 1. März 2027 12345");
    assertThat(render("note", "fr", data).text()).isEqualTo("€1,234.50 JP¥5 1 March 2027 12345");
  }

  @Test
  void aWordsFileChangesSingleKeysAndAddsALanguage() throws IOException {
    write("words_en.properties", "hello=Ahoy,");
    write("words_fr.properties", "welcome.subject=Bienvenue à {0}");

    Templates.Rendered mail = render("welcome", "fr-CA", Map.of("email", "{0}@example.com"));

    assertThat(mail.subject()).isEqualTo("Bienvenue à My Shop");
    assertThat(mail.text()).startsWith("Ahoy,").contains("Sign in with {0}@example.com");
  }

  @Test
  void aMailIsNeverHalfTranslated() throws IOException {
    write("welcome/text.ftl", "Our own words");
    write("welcome/html.ftlh", "<p>Our own words");
    Map<String, Object> data = Map.of("email", "ada@example.com");
    assertThat(render("welcome", "de", data).subject()).startsWith("Welcome");

    write("welcome/text_de.ftl", "Eigene Worte");

    assertThat(render("welcome", "de", data))
        .isEqualTo(new Templates.Rendered("de", "Willkommen bei My Shop", "Eigene Worte", null));
  }

  @Test
  void aShopsOwnTextIsNotHiddenBehindTheBuiltInHtml() throws IOException {
    write("welcome/text.ftl", "Our own words");

    Templates.Rendered mail = render("welcome", null, Map.of("email", "ada@example.com"));

    assertThat(mail.text()).isEqualTo("Our own words");
    assertThat(mail.html()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          welcome/text.ftl     | <#if                  | welcome/text.ftl
          welcome/text.ftl     | ${emial}              | emial is missing (welcome/text.ftl, line 1)
          welcome/text_de.ftl  | ${t('hello.nmae')}    | no words file has the key hello.nmae
          welcome/text.ftl     | ${locale.date(emial)} | missing in ${locale.date(emial)}
          welcome/html.ftl     | Not escaped           | is not a name that is read
          Welcome/text.ftl     | Hello                 | is not a name that is read
          note/text.ftl        | Hello                 | note/subject.ftl is missing
          welcome/example.json | {                     | welcome/example.json
          words_de.properties  | welcome.text={1}      | for which there is no value
          """)
  void aFaultyFileStopsTheStartAndIsNamed(String file, String content, String message)
      throws IOException {
    write(file, content);

    assertThatThrownBy(this::templates)
        .isInstanceOf(TemplateFault.class)
        .hasMessageContaining(message);
  }

  private Templates.Rendered render(String template, String locale, Map<String, Object> data)
      throws IOException {
    return templates().render(new Draft(Mailbox.NOBODY, template, locale, data));
  }

  private Templates templates() throws IOException {
    return new Templates(
        new TemplateSettings(folder.toString(), "en-GB"),
        new Sender("My Shop <shop@example.com>", null),
        ZoneId.of("Europe/Berlin"));
  }

  @Test
  void aRecordReadsAsItsStoredJsonDoes() throws IOException {
    record Line(String title, String sku, int quantity, List<String> notes) {}
    write("note/subject.ftl", "Note");
    write(
        "note/text.ftl",
        "<#list lines as line>${line.title} ${line.sku!'none'} ${line.quantity + 1} ${line.notes?join('+')} ${line?keys?join(',')} ${line?size} ${line?values[0]} ${line.hashCode???c};</#list>");
    Map<String, Object> data =
        Map.of("lines", List.of(new Line("Lantern", null, 2, List.of("a", "b"))));
    String stored = new Draft(Mailbox.NOBODY, "note", data).storedVariables();

    assertThat(render("note", "en", data).text())
        .isEqualTo("Lantern none 3 a+b title,quantity,notes 3 Lantern false;")
        .isEqualTo(render("note", "en", Draft.variablesOf(stored)).text());
  }

  private void write(String file, String content) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), content);
  }
}
