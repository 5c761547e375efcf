package dev.warren.notification.compose;

import dev.warren.messages.value.Text;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.Json;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@Tag(name = "Admin")
@RestController
class TemplateController {
  private final Templates templates;

  TemplateController(Templates templates) {
    this.templates = templates;
  }

  @Operation(summary = "List the templates, each with an example of its data")
  @GetMapping("/api/v1/admin/templates")
  Page<Templates.Listed> listTemplates() {
    return new Page<>(templates.list(), null);
  }

  @Operation(summary = "Render a template with its example")
  @GetMapping("/api/v1/admin/templates/{name}/preview")
  Templates.Rendered previewExample(
      @PathVariable String name, @RequestParam @Text(max = 35) @Nullable String locale) {
    return preview(name, new Preview(locale, null));
  }

  @Operation(summary = "Render a template with data of your own; nothing is sent")
  @PostMapping("/api/v1/admin/templates/{name}/preview")
  Templates.Rendered preview(@PathVariable String name, @Valid @RequestBody Preview preview) {
    if (templates.list().stream().noneMatch(each -> each.name().equals(name))) {
      throw Problem.notFound("template");
    }
    ObjectNode data =
        Optional.ofNullable(preview.data())
            .or(() -> templates.exampleOf(name))
            .orElseGet(Json.TOLERANT::createObjectNode);
    return templates.rehearse(
        new Draft(Mailbox.NOBODY, name, preview.locale(), Templates.variablesOf(data)));
  }

  record Preview(@Text(max = 35) @Nullable String locale, @Nullable ObjectNode data) {}
}
