package dev.rowcall.internal.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Labels;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Values of one column type that all differ from one another, each with what Rowcall must read.
 *
 * @param expected the letter of the value's form, then its text
 */
public record TypeSamples(String declared, List<String> literals, List<String> expected) {
    public static List<TypeSamples> of(TestEngine engine) {
        List<String> resources = engine == TestEngine.MARIADB
                ? List.of("mysql", "mariadb")
                : List.of(engine.isMySqlLike() ? "mysql" : Labels.of(engine));
        return resources.stream().flatMap(name -> read(name).stream()).toList();
    }

    /** The statements that make the types which an engine does not have by itself. */
    public static List<String> setUp(TestEngine engine) {
        return engine != TestEngine.POSTGRES
                ? List.of()
                : List.of(
                        "CREATE TYPE mood AS ENUM ('sad', 'Sad')",
                        "CREATE TYPE pair AS (a int, b text)",
                        "CREATE DOMAIN price AS numeric(8, 2)");
    }

    /** From a resource in which a type starts a line, and each indented line is {@code literal => expected}. */
    private static List<TypeSamples> read(String resource) {
        try (InputStream bytes = TypeSamples.class.getResourceAsStream("/types/" + resource + ".txt")) {
            List<TypeSamples> types = new ArrayList<>();
            for (String line : new String(bytes.readAllBytes(), UTF_8).lines().toList()) {
                if (line.startsWith(" ")) {
                    String[] halves = line.strip().split(" +=> ", 2);
                    types.get(types.size() - 1).literals().add(halves[0]);
                    types.get(types.size() - 1).expected().add(halves[1].replaceAll("^(.) ?<?|>$", "$1"));
                } else if (!line.isEmpty() && !line.startsWith("#")) {
                    types.add(
                            new TypeSamples(line, new ArrayList<>(List.of("NULL")), new ArrayList<>(List.of("-NULL"))));
                }
            }
            return types;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes a table with the columns {@code id} and {@code v}. */
    public Stream<String> statements(String table) {
        return Stream.concat(
                Stream.of("CREATE TABLE " + table + " (id int, v " + declared + ")"),
                IntStream.range(0, literals.size())
                        .mapToObj(i -> "INSERT INTO " + table + " VALUES (" + i + ", " + literals.get(i) + ")"));
    }
}
