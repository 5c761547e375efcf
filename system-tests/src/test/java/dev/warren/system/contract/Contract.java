package dev.warren.system.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.warren.system.harness.Servers;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A stored AsyncAPI or OpenAPI document, whose schemas can judge JSON. */
record Contract(JsonNode document) {
  static final Path FOLDER = Servers.PROJECT.resolve("docs/contracts");

  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          registry ->
              registry.schemaRegistryConfig(
                  SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

  static Contract ofMessages() {
    return new Contract(YAMLMapper.shared().readTree(FOLDER.resolve("asyncapi.yaml")));
  }

  /** The node, or what it refers to. */
  JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? document.at(node.path("$ref").asString().substring(1)) : node;
  }

  void assertDescribesMessage(JsonNode message) {
    assertDescribes(
        document.at("/components/messages/" + message.path("type").asString() + "/payload"),
        message);
  }

  /** Stricter than a client should be: a field that the document lacks is a fault too. */
  void assertDescribes(JsonNode schema, JsonNode value) {
    assertThat(schema.isObject()).as("a schema for %s", value).isTrue();
    ObjectNode whole = (ObjectNode) schema.deepCopy();
    JsonNode named = document.at("/components/schemas").deepCopy();
    named
        .valueStream()
        .filter(each -> each.has("properties"))
        .forEach(each -> ((ObjectNode) each).put("additionalProperties", false));
    whole.putObject("components").set("schemas", named);
    assertThat(SCHEMAS.getSchema(whole).validate(value)).as("%s", value).isEmpty();
  }
}
