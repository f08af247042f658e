package dev.rowcall.internal.diff.resume;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Source;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pair that has work in the folder, as one line of JSON there.
 *
 * @param definitions digests of the tables' columns and keys, and of how their rows are selected
 * @param versions digests of the sizes and times of their files
 * @param summary present once it is finished
 */
record PairRecord(
        int number,
        Sides<String> definitions,
        Sides<String> versions,
        @Nullable PairSummary summary) {
    static PairRecord of(int number, PairSetup setup, Sides<Source> sources) {
        Sides<Scan> scans = setup.scans(true);
        return new PairRecord(
                number,
                scans.map(scan -> Digests.of(scan.table().definition() + scan.from())),
                Sides.of(side -> sources.get(side).version(scans.get(side).table())),
                null);
    }

    PairRecord finished(PairSummary result) {
        return new PairRecord(number, definitions, versions, result);
    }

    Optional<String> obstacleTo(PairRecord now, Sides<String> names) {
        for (Side side : Side.values()) {
            String table = "the " + side.label() + "'s " + names.get(side);
            if (!versions.get(side).equals(now.versions.get(side))) {
                return Optional.of("the file of " + table + " has changed");
            }
            if (!definitions.get(side).equals(now.definitions.get(side))) {
                return Optional.of("the definition of " + table + " has changed: its columns, its keys or its query");
            }
        }
        return Optional.empty();
    }
}
