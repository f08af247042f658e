package dev.rowcall.bench;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A run of {@code rowcall diff}, with what it must find. */
record Diff(String name, Command command, Counts expected) implements Contender {
    private static final ObjectMapper JSON = new ObjectMapper();

    static Diff of(Tools tools, String source, String target, Counts expected) {
        return new Diff("Rowcall", Command.of(tools.rowcall(), "diff", source, target, "--format", "json"), expected);
    }

    /** Compares a table with its source, making either if need be. */
    static Diff of(Tools tools, Store sourceStore, Store targetStore, Table target) {
        Diff diff = of(tools, sourceStore.place(target.source()), targetStore.place(target), target.expectedCounts());
        return sourceStore.declaresKey(target) || targetStore.declaresKey(target) ? diff : diff.with("--key", "id");
    }

    Diff named(String newName) {
        return new Diff(newName, command, expected);
    }

    Diff with(String... options) {
        return new Diff(name, command.with(List.of(options)), expected);
    }

    Diff onSpark(Path home, String master) {
        return new Diff(name, command.onSpark(home), expected).with("--spark", master);
    }

    Diff usingMethod(String method) {
        return new Diff("--method " + method, command, method.equals("key") ? expected.presenceOnly() : expected)
                .with("--method", method);
    }

    @Override
    public List<Command> commands() {
        return List.of(command);
    }

    @Override
    public Run run(Stopwatch stopwatch) {
        Stopwatch.Reading reading = stopwatch.time(commands(), expected.allInSync() ? 0 : 1);
        return new Run(verify(reading.output()), reading);
    }

    /** Checks the summary that Rowcall printed, and returns the method that it names. */
    String verify(String summary) {
        JsonNode pairs = parse(summary).path("pairs");
        if (pairs.size() != 1) {
            throw new BenchmarkFailure("Not a summary of one pair from\n" + command + "\n" + summary);
        }
        JsonNode found = pairs.path(0).path("counts");
        Map<String, Long> planted = Map.of(
                "source_rows", expected.sourceRows(),
                "target_rows", expected.targetRows(),
                "in_sync", expected.inSync(),
                "different", expected.different(),
                "only_in_source", expected.onlyInSource(),
                "only_in_target", expected.onlyInTarget());
        if (planted.entrySet().stream()
                .anyMatch(count -> found.path(count.getKey()).asLong(-1) != count.getValue())) {
            throw new BenchmarkFailure("WRONG COUNTS from\n" + command + "\nplanted " + expected + "\nfound " + found);
        }
        return pairs.path(0).path("method").asText();
    }

    static JsonNode parse(String summary) {
        try {
            return JSON.readTree(summary);
        } catch (JsonProcessingException e) {
            throw new BenchmarkFailure("Rowcall printed no JSON", e);
        }
    }
}
