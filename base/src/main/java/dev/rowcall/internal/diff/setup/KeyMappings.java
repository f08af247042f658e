package dev.rowcall.internal.diff.setup;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.judge.reconcile.MappedKeys;
import dev.rowcall.internal.mapping.MappingsFile;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Reads the files of {@code --key-mappings}. */
final class KeyMappings {
    private KeyMappings() {}

    static MappedKeys read(Map<Integer, Path> files, Resources resources) {
        List<String> warnings = new ArrayList<>();
        Map<Integer, Map<String, String>> matches = new TreeMap<>();
        files.forEach((position, file) -> matches.put(position, read(file, resources, warnings::add)));
        return new MappedKeys(matches, warnings);
    }

    /** What each value stands for. The receiver is told of matches that no person has approved. */
    private static Map<String, String> read(Path path, Resources resources, Consumer<String> warnings) {
        MappingsFile file;
        try (Source source =
                Endpoint.of(path.toString(), Optional.empty()).open(Side.SOURCE, Options.NONE, resources)) {
            file = MappingsFile.read(source, DiffOptions.KEY_MAPPINGS.flagName(), resources.cancellation());
        }
        if (file.references().size() > 1) {
            throw Problem.usage(file.label() + " holds mappings for several references ("
                    + Names.list(file.references()) + "). Give a file for one");
        }
        MappingsFile.Contents contents = file.contents(
                new MappingsFile.Reader(file.references().stream().findFirst().orElse(""), List.of(), true));
        Map<String, String> matches = new HashMap<>();
        for (MappingsFile.Line line : contents.lines()) {
            String earlier = matches.put(line.subject().value(), line.match());
            if (earlier != null && !earlier.equals(line.match())) {
                throw Problem.data(line.place() + " gives its value another match than an earlier row does");
            }
        }
        int approved = matches.size();
        file.corrections().forEach(line -> matches.putIfAbsent(line.subject().value(), line.match()));
        if (matches.size() > approved) {
            warnings.accept(Words.count(matches.size() - approved, "key") + " in " + file.label()
                    + " went by guesses that nobody has approved");
        }
        matches.values().removeIf(String::isEmpty);
        return matches;
    }
}
