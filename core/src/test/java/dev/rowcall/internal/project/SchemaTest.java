package dev.rowcall.internal.project;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.rowcall.internal.project.definition.Key;
import dev.rowcall.internal.project.definition.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The JSON Schema for editors is made from the keys that a project takes, and must not fall behind them. */
class SchemaTest {
    private static final List<String> SCALAR = List.of("string", "number", "boolean", "null");

    private final Map<String, Object> definitions = new TreeMap<>();

    @Test
    void theShippedSchemaIsCurrent() throws IOException {
        Map<String, Object> schema = new TreeMap<>(entry("project", Keys.OF_PROJECT.keys()));
        // A project may also hold lists of its own.
        schema.put("additionalProperties", Map.of("type", List.of("array", "object")));
        schema.putAll(Map.of(
                "$schema",
                "http://json-schema.org/draft-07/schema#",
                "title",
                "Rowcall project",
                "definitions",
                definitions));
        String current = new ObjectMapper()
                        .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                        .writerWithDefaultPrettyPrinter()
                        .writeValueAsString(schema)
                + "\n";
        Path fresh =
                Files.writeString(Files.createDirectories(Path.of("target")).resolve("project.schema.json"), current);
        assertThat(Files.readString(Path.of("../docs/project.schema.json")).equals(current))
                .as("the schema is current; if not, copy core/%s to docs", fresh)
                .isTrue();
    }

    /** Properties give an editor its suggestions, and patterns let every spelling of a key pass. */
    private Map<String, Object> entry(String name, List<Key> keys) {
        Map<String, Object> properties = new TreeMap<>();
        keys.forEach(key -> properties.put(key.name(), value(key)));
        String spellings = keys.stream()
                .flatMap(key -> key.names().stream())
                .map(each -> Key.fold(each)
                        .chars()
                        .mapToObj(c -> "[" + (char) c + (char) Character.toUpperCase(c) + "]")
                        .collect(joining("[ _-]?")))
                .collect(joining("|", "^(<<|", ")$"));
        return Map.of(
                "title",
                name,
                "type",
                "object",
                "properties",
                properties,
                "patternProperties",
                Map.of(spellings, true),
                "additionalProperties",
                false);
    }

    private Map<String, Object> value(Key key) {
        if (key.shape() != Key.Shape.ENTRIES) {
            return Map.of(
                    "description",
                    key.help(),
                    "type",
                    switch (key.shape()) {
                        case FLAG -> List.of("boolean", "string");
                        case TEXT -> SCALAR;
                        default ->
                            Stream.concat(SCALAR.stream(), Stream.of("array", "object"))
                                    .toList();
                    });
        }
        String name = key.entries().equals(Keys.OF_LIST.keys()) ? "list" : Key.fold(key.name());
        definitions.put(name, entry(name, key.entries()));
        Map<String, Object> one = Map.of(
                "anyOf", List.of(Map.of("$ref", "#/definitions/" + name), Map.of("type", List.of("string", "null"))));
        return Map.of("description", key.help(), "anyOf", List.of(Map.of("type", "array", "items", one), one));
    }
}
