package dev.rowcall.internal.mapping;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.source.TableName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Which column names in options meant something. One that no pair has is a mistake, and must not pass unseen. */
public final class NameUse {
    private final List<Sides<TableName>> pairs;
    private final Map<String, String> complaints = Collections.synchronizedMap(new LinkedHashMap<>());
    private final Set<String> found = ConcurrentHashMap.newKeySet();

    public NameUse(List<Sides<TableName>> pairs) {
        this.pairs = pairs;
    }

    void expected(Option option, String typed, String listing) {
        complaints.putIfAbsent(
                typed,
                option.flagName() + " names " + typed + ", but there is no such column"
                        + (pairs.size() == 1 ? ". " + listing : " in any table that is compared"));
    }

    void found(String typed) {
        found.add(typed);
    }

    boolean isQualified(String typed) {
        int dot = typed.lastIndexOf('.');
        return dot > 0
                && pairs.stream().anyMatch(pair -> pair.either(table -> isNameOf(typed.substring(0, dot), table)));
    }

    static boolean isNameOf(String typed, TableName table) {
        return Stream.of(table.name(), table.qualified()).map(Names::fold).anyMatch(Names.fold(typed)::equals);
    }

    public void checkAllFound() {
        complaints.forEach((typed, complaint) -> {
            if (!found.contains(typed)) {
                throw new Problem(complaint);
            }
        });
    }
}
