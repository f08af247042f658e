package dev.rowcall.internal.spark;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.row.RowBlock;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.screen.Screen;
import dev.rowcall.internal.screen.Screened;
import dev.rowcall.internal.source.GaveUp;
import dev.rowcall.internal.source.Snapshot;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Has Spark bring each key's rows together and drop the equal pairs, value for value. Only suspects come back. */
record SparkScreen(Submission spark) implements Screen {
    private static final long BYTES_PER_GROUP = 64L << 20;
    private static final int BYTES_PER_VALUE = 16;
    private static final int MOST_GROUPS = 20_000;

    @Override
    public Screened run(PairInput input, RowStore suspects) {
        try {
            return sift(input, suspects);
        } catch (GaveUp unusual) {
            Stream.of(Side.values())
                    .forEach(side -> ((SharedSource) input.sources().get(side))
                            .keepWhole(input.scans().get(side)));
            return sift(input, suspects);
        }
    }

    private Screened sift(PairInput input, RowStore suspects) {
        input.meter().enter("spark");
        Sides<List<ReadSplit>> pieces =
                Sides.of(side -> ((SharedSource) input.sources().get(side))
                        .pieces(input.scans().get(side), input.snapshots().get(side)));
        long bytes = 2
                * Math.max(
                        input.size().bytes(),
                        input.size().rows() * input.scans().source().columns().size() * BYTES_PER_VALUE);
        int groups = (int) Math.min(MOST_GROUPS, 2 + bytes / BYTES_PER_GROUP);
        LongAdder equalPairs = new LongAdder();
        spark.ask(
                new Message.Sift(
                        Stream.concat(pieces.source().stream(), pieces.target().stream())
                                .toList(),
                        input.comparer(),
                        groups),
                Message.class,
                answer -> {
                    if (answer instanceof Message.Suspects block) {
                        RowBlock.unpack(block.rows(), block.rows().length, suspects::add);
                    } else if (answer instanceof Message.Sifted group) {
                        equalPairs.add(group.equalPairs());
                        input.meter().read(group.rows(), group.bytes());
                    } else {
                        input.meter().spilled(((Message.Shuffled) answer).bytes());
                    }
                });
        input.snapshots().forEach(Snapshot::checkStill);
        List<String> warnings = Stream.of(Side.values())
                .filter(side -> pieces.get(side).size() > 1
                        && pieces.get(side).get(0).opening().file() == null
                        && pieces.get(side).get(0).snapshot() == null)
                .map(side -> "the " + side.label() + " was read in "
                        + pieces.get(side).size()
                        + " parts, each in a snapshot of its own. If it is being written to, add --recheck-after")
                .toList();
        return new Screened(equalPairs.sum(), Set.of(Side.values()), warnings);
    }
}
