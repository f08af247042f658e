package dev.rowcall.internal.screen.embedded;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.screen.Screen;
import dev.rowcall.internal.screen.Screened;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.ImmutableFiles;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.value.Family;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * For two versions of a lake table. A file that both have, with the same deletions and columns, gives both the same rows.
 * Only its keys are read, since a key that is NULL, or that another row has too, cannot be dropped. A file with such a
 * key is screened with the rest.
 */
public final class SharedFilesScreen implements Screen {
    private final Sides<ImmutableFiles> files;
    /** By a source's file, the position of the same in the target. */
    private final Map<Integer, Integer> shared;

    private final Sides<Integer> counts;
    private final Screen rest;

    private SharedFilesScreen(
            Sides<ImmutableFiles> files, Map<Integer, Integer> shared, Sides<Integer> counts, Screen rest) {
        this.files = files;
        this.shared = shared;
        this.counts = counts;
        this.rest = rest;
    }

    /** Empty if the sides share no file, or if that would prove nothing. The other screen gets the remaining files. */
    public static Optional<SharedFilesScreen> of(PairInput input, Screen rest) {
        Sides<Optional<ImmutableFiles>> found = Sides.of(
                side -> input.sources().get(side).immutableFiles(input.scans().get(side)));
        if (found.either(Optional::isEmpty) || !TypedJoin.suits(input)) {
            return Optional.empty();
        }
        Sides<ImmutableFiles> files = found.map(Optional::orElseThrow);
        Sides<List<String>> prints = files.map(ImmutableFiles::fingerprints);
        Map<String, Integer> unmatched = new HashMap<>();
        IntStream.range(0, prints.target().size())
                .forEach(i -> unmatched.put(prints.target().get(i), i));
        Map<Integer, Integer> shared = new TreeMap<>();
        IntStream.range(0, prints.source().size())
                .forEach(i -> Optional.ofNullable(
                                unmatched.remove(prints.source().get(i)))
                        .ifPresent(same -> shared.put(i, same)));
        return shared.isEmpty()
                ? Optional.empty()
                : Optional.of(new SharedFilesScreen(files, shared, prints.map(List::size), rest));
    }

    public int sharedFiles() {
        return shared.size();
    }

    @Override
    public Screened run(PairInput input, RowStore suspects) {
        input.meter().enter("keys");
        Map<Integer, Long> sound = soundFiles(input);
        Map<Integer, Integer> proven = new TreeMap<>(shared);
        proven.keySet().retainAll(sound.keySet());
        long equalPairs = sound.values().stream().mapToLong(Long::longValue).sum();
        input.meter().read(2 * equalPairs, 0);
        Sides<Scan> scans = Sides.of(side -> files.get(side).only(others(side, proven)));
        return Screened.whole(equalPairs
                + rest.run(input.part(input.snapshots(), scans, input.resources(), input.meter()), suspects)
                        .equalPairs());
    }

    private List<Integer> others(Side side, Map<Integer, Integer> pairs) {
        Set<Integer> paired = Set.copyOf(side == Side.SOURCE ? pairs.keySet() : pairs.values());
        return IntStream.range(0, counts.get(side))
                .boxed()
                .filter(file -> !paired.contains(file))
                .toList();
    }

    /** As {@link SharedKeys#soundFiles}. */
    private Map<Integer, Long> soundFiles(PairInput input) {
        Resources resources = input.resources();
        String common = keys(input, Side.SOURCE, List.copyOf(shared.keySet()));
        try (Connection connection = Embedded.open(resources.withMemory(resources.memory() - resources.heap() / 2));
                Statement statement = connection.createStatement();
                Cancellation.Hook unused = resources.cancellation().onCancel(() -> Embedded.cancel(statement))) {
            statement.execute(
                    "SET preserve_insertion_order = false; SET enable_external_file_cache = false; SET parquet_metadata_cache = true; BEGIN");
            String others = Stream.of(Side.values())
                    .map(side -> "SELECT code FROM (" + keys(input, side, others(side, shared)) + ")")
                    .collect(joining(" UNION "));
            return new SharedKeys(statement, common, others, isWholeNumber(input))
                    .soundFiles(input.comparer().keyed());
        } catch (SQLException unusual) {
            resources.cancellation().check();
            // Reading every file gives the answer, or a better message.
            return Map.of();
        }
    }

    private static boolean isWholeNumber(PairInput input) {
        return input.comparer().identityWidth() == 1
                && input.column(Side.SOURCE, 0).family() == Family.INTEGER;
    }

    /** A query for each row's {@code file} and, where there is a key, its {@code code} and whether it {@code has_null}. */
    private String keys(PairInput input, Side side, List<Integer> some) {
        boolean keyed = input.comparer().keyed();
        EmbeddedScan scan = files.get(side).embed(keyed ? input.comparer().identityWidth() : 0, some);
        TypedJoin plan = TypedJoin.of(input, new Sides<>(scan, scan)).orElseThrow();
        return "SELECT " + ImmutableFiles.FILE + " AS file"
                + (keyed
                        ? ", "
                                + (isWholeNumber(input) ? "CAST(%s AS BIGINT)" : "hash(%s)")
                                        .formatted(String.join(", ", plan.key(side)))
                                + " AS code, " + plan.nullKey(side) + " AS has_null"
                        : "")
                + " FROM " + plan.keyRelation(side, ImmutableFiles.FILE);
    }
}
