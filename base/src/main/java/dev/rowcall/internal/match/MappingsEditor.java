package dev.rowcall.internal.match;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.mapping.MappingsFile;
import dev.rowcall.internal.mapping.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes decisions in a mappings file. Its other rows and columns stay, in their order. */
final class MappingsEditor {
    private final MappingsFile.Reader reader;
    private final MappingsFile file;

    /** The file gets the columns that a decision needs. */
    MappingsEditor(MappingsFile original, MappingsFile.Reader reader) {
        this.reader = reader;
        this.file = new MappingsFile(
                original.label(),
                new ArrayList<>(original.names()),
                original.rows().stream()
                        .<List<String>>map(ArrayList::new)
                        .collect(Collectors.toCollection(ArrayList::new)));
        if (file.position(MappingsFile.VERSION_COLUMN) < 0) {
            Stream.concat(
                            Stream.of(MappingsFile.VALUE, MappingsFile.MATCH, MappingsFile.PROPOSED)
                                    .map(file::position),
                            reader.context().stream().map(file::position))
                    .filter(at -> at >= 0)
                    .forEach(at -> file.rows()
                            .forEach(row -> row.set(
                                    at,
                                    row.get(at).equals(MappingsFile.ANY)
                                            ? row.get(at)
                                            : MappingsFile.protect(row.get(at)))));
        }
        reader.context().stream()
                .filter(column -> file.position(column) < 0)
                .forEach(column -> addColumn(MappingsFile.CONTEXT_PREFIX + column.target(), MappingsFile.ANY));
        addColumn(MappingsFile.APPROVED, "yes");
        addColumn(MappingsFile.VERSION_COLUMN, MappingsFile.VERSION);
    }

    private void addColumn(String name, String cell) {
        if (file.position(name) < 0) {
            file.names().add(name);
            file.rows().forEach(row -> row.add(cell));
        }
    }

    /** An empty decision takes one back: the subject's own, or else the one for every context. */
    MappingsFile with(Map<Subject, Optional<String>> decisions) {
        Function<List<String>, Optional<Subject>> subjects = file.subjects(reader);
        Set<Subject> present = file.rows().stream()
                .flatMap(row -> subjects.apply(row).stream())
                .collect(toSet());
        Set<Subject> takenBack = decisions.keySet().stream()
                .filter(subject -> requireNonNull(decisions.get(subject)).isEmpty())
                .map(subject -> present.contains(subject) ? subject : subject.inAnyContext())
                .collect(toSet());
        file.rows()
                .removeIf(row -> subjects.apply(row).filter(takenBack::contains).isPresent());
        decisions.keySet().stream()
                .sorted()
                .filter(subject -> !present.contains(subject)
                        && requireNonNull(decisions.get(subject)).isPresent())
                .forEach(subject -> file.rows().add(newRow(subject)));
        for (List<String> row : file.rows()) {
            subjects.apply(row)
                    .flatMap(subject -> decisions.getOrDefault(subject, Optional.empty()))
                    .ifPresent(match -> {
                        set(row, MappingsFile.MATCH, MappingsFile.protect(match));
                        set(row, MappingsFile.APPROVED, "yes");
                    });
        }
        return file;
    }

    private List<String> newRow(Subject subject) {
        List<String> row = file.names().stream()
                .map(name -> name.startsWith(MappingsFile.CONTEXT_PREFIX) ? MappingsFile.ANY : "")
                .collect(Collectors.toCollection(ArrayList::new));
        set(row, MappingsFile.VALUE, MappingsFile.protect(subject.value()));
        set(row, MappingsFile.REFERENCE, MappingsFile.protect(reader.reference()));
        set(row, MappingsFile.VERSION_COLUMN, MappingsFile.VERSION);
        for (int i = 0; i < reader.context().size(); i++) {
            row.set(
                    file.position(reader.context().get(i)),
                    i < subject.context().size()
                            ? MappingsFile.protect(subject.context().get(i))
                            : MappingsFile.ANY);
        }
        return row;
    }

    private void set(List<String> row, String column, String cell) {
        int at = file.names().contains(column) ? file.names().indexOf(column) : file.position(column);
        if (at >= 0) {
            row.set(at, cell);
        }
    }
}
