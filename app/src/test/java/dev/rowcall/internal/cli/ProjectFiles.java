package dev.rowcall.internal.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a project that a test writes. */
record ProjectFiles(Cli cli) {
    Cli.Outcome run(String yaml, String... words) {
        cli.write("p.yaml", yaml);
        return cli.run(
                Stream.concat(Stream.of("run", "p.yaml"), Stream.of(words)).toArray(String[]::new));
    }

    /** Each check's name, with its result and message as in "failed: 1 row different". */
    Map<String, String> results(String yaml, String... words) {
        Map<String, String> results = new LinkedHashMap<>();
        run(yaml, Stream.concat(Stream.of("--format", "json"), Stream.of(words)).toArray(String[]::new))
                .json()
                .path("results")
                .forEach(result -> results.put(
                        result.path("name").asText(),
                        result.path("result").asText() + ": "
                                + result.path("message").asText()));
        return results;
    }
}
