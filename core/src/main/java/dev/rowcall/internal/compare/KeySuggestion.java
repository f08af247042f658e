package dev.rowcall.internal.compare;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Value;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds a column that could serve as the key of a pair that has none. */
record KeySuggestion(PairInput input, int sampleRows) {
    private static final int MOST_CANDIDATES = 30;
    private static final Pattern KEY_LIKE = Pattern.compile("(?i).*(id|key|no|number|code|sku)");

    /** A column that has no NULL and no repeat in the first rows of either side. */
    Optional<String> find() {
        List<ColumnComparer> columns = input.comparer().columns();
        List<Integer> candidates = IntStream.range(0, columns.size())
                .filter(i -> EnumSet.of(Kind.NUMBER, Kind.TEXT, Kind.UUID, Kind.DATE, Kind.TIMESTAMP)
                        .contains(columns.get(i).kind()))
                .filter(i -> !input.column(Side.SOURCE, i).is(Column.Trait.LARGE_OBJECT))
                .boxed()
                .sorted(Comparator.comparing(
                        i -> !KEY_LIKE.matcher(columns.get(i).name()).matches()))
                .limit(MOST_CANDIDATES)
                .toList();
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        Sides<Set<Integer>> spoiled = Parallel.onBothSides(side -> spoiled(side, candidates), input::abort);
        return candidates.stream()
                .filter(i -> !spoiled.either(side -> side.contains(i)))
                .findFirst()
                .map(i -> columns.get(i).name());
    }

    private Set<Integer> spoiled(Side side, List<Integer> candidates) {
        List<ColumnComparer> columns = input.comparer().columns();
        List<Set<Long>> seen =
                candidates.stream().<Set<Long>>map(i -> new HashSet<>()).toList();
        Set<Integer> spoiled = new HashSet<>();
        Scan scan = input.scans()
                .get(side)
                .only(candidates.stream().map(i -> input.column(side, i)).toList())
                .first(sampleRows);
        input.snapshots().get(side).read(scan, RowBuilder.unpacking(values -> {
            for (int i = 0; i < values.size(); i++) {
                int position = candidates.get(i);
                if (!spoiled.contains(position)) {
                    Value key = columns.get(position).keyForm(side, values.get(i));
                    if (key.isNull() || !seen.get(i).add(Hashing.komihash5_0().hashCharsToLong(key.text()))) {
                        spoiled.add(position);
                    }
                }
            }
        }));
        return spoiled;
    }
}
