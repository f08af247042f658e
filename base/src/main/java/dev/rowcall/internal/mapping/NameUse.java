package dev.rowcall.internal.mapping;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.TableName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which column names in options meant something. One that no pair has is a mistake, and must not pass unseen. */
public final class NameUse {
    private final int pairs;
    private final Set<String> tableNames;
    private final Set<String> absentNames;
    private final Map<String, String> complaints = Collections.synchronizedMap(new LinkedHashMap<>());
    private final Set<String> found = ConcurrentHashMap.newKeySet();

    private volatile boolean incomplete;

    public NameUse(List<Sides<TableName>> pairs) {
        this(pairs, List.of());
    }

    /** The options for the tables that are {@code leftOut} are left out with them. */
    public NameUse(List<Sides<TableName>> pairs, List<TableName> leftOut) {
        this.pairs = pairs.size();
        this.tableNames = pairs.stream().flatMap(NameUse::foldedNames).collect(Collectors.toSet());
        this.absentNames = leftOut.stream()
                .flatMap(table -> foldedNames(new Sides<>(table, table)))
                .filter(name -> !tableNames.contains(name))
                .collect(Collectors.toSet());
    }

    void expected(String option, String typed, String listing) {
        if (qualifier(typed).filter(absentNames::contains).isPresent()) {
            return;
        }
        complaints.putIfAbsent(
                typed,
                option + " names " + typed + ", but there is no such column"
                        + (pairs == 1 ? ". " + listing : " in any table that is compared"));
    }

    void found(String typed) {
        found.add(typed);
    }

    boolean isQualified(String typed) {
        return qualifier(typed)
                .filter(name -> tableNames.contains(name) || absentNames.contains(name))
                .isPresent();
    }

    /** The folded name of the table that a column's name starts with. */
    static Optional<String> qualifier(String typed) {
        int dot = typed.lastIndexOf('.');
        return dot > 0 ? Optional.of(Names.fold(typed.substring(0, dot))) : Optional.empty();
    }

    static Stream<String> foldedNames(Sides<TableName> pair) {
        return Stream.of(pair.source(), pair.target())
                .flatMap(table -> Stream.of(table.name(), table.qualified()))
                .map(Names::fold);
    }

    /** A pair failed, and might have had the names that no other has. */
    public void giveUp() {
        incomplete = true;
    }

    public void checkAllFound() {
        complaints.forEach((typed, complaint) -> {
            if (!incomplete && !found.contains(typed)) {
                throw Problem.usage(complaint);
            }
        });
    }
}
