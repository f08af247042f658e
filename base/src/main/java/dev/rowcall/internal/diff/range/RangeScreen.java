package dev.rowcall.internal.diff.range;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.judge.KeyListener;
import dev.rowcall.internal.judge.Pairing;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.screen.NoScreen;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.screen.Screen;
import dev.rowcall.internal.screen.Screened;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs another screen on one range after another, from where the log has got to. The judge gets the suspects of all. */
final class RangeScreen {
    private final PairInput input;
    private final RangeReading reading;
    private final Screen screen;
    private final RangeLog log;
    private final RangeSize size;
    private Reached reached;

    /** Whether a range has been read in the pair's own snapshots. */
    private boolean sharedBefore;

    /** A guess at first, which costs one small range if it is wrong. */
    private boolean dense = true;

    /** One range, screened. */
    private record Part(KeyRange range, RowStore suspects, Screened screened, Meter meter) {}

    RangeScreen(PairInput input, RangeReading reading, Screen screen, RangeLog log) {
        this.input = input;
        this.reading = reading;
        this.screen = screen;
        this.log = log;
        this.size = new RangeSize(
                reading.throttles().source(),
                input.size(),
                reading.settings().tuning().rangeBytes(),
                reading.chance().failures());
        this.reached = log.reached().orElseGet(() -> Reached.start(reading.orders()));
    }

    Screened run(RowStore suspects) throws IOException {
        input.meter().enter("read");
        input.meter().skip(reached.rows().source() + reached.rows().target());
        if (reading.pace().isGentle()) {
            while (goesOn()) {
                readGently();
            }
        } else if (goesOn()) {
            try (RangeSnapshots snapshots = new RangeSnapshots(input.resources().cancellation())) {
                snapshots.share(input);
                while (goesOn()) {
                    long start = System.nanoTime();
                    keep(start, read(snapshots.lanes()));
                }
            }
        }
        log.replay(input.comparer(), suspects, input.resources().cancellation());
        return reached.screened();
    }

    private boolean goesOn() {
        input.resources().cancellation().check();
        return !reached.isWhole() && input.halt().filter(reached::halts).isEmpty();
    }

    /** In transactions of its own, which are ended if they take too long. */
    private void readGently() throws IOException {
        List<Side> sides = KeyRange.sidesAt(reached.marks());
        Bookmark.Stage stage = KeyRange.stageAt(reached.marks());
        sides.forEach(side -> reading.throttles().get(side).await());
        Cancellation overdue = new Cancellation();
        Cancellation job = input.resources().cancellation();
        long start;
        List<Part> parts;
        try (Cancellation.Hook unused = job.onCancel(overdue::cancel);
                RangeSnapshots snapshots = new RangeSnapshots(overdue)) {
            snapshots.renew(
                    input,
                    sides,
                    (side, scan) -> open(side, scan, stage),
                    side -> reading.throttles().get(side).isBrief());
            job.check();
            start = System.nanoTime();
            try (Cancellation.Hook unusedTimer =
                    overdue.cancelAfter(size.limit().filter(time -> stage == Bookmark.Stage.RANGES))) {
                parts = read(snapshots.lanes());
            }
        } catch (Problem failure) {
            if (!overdue.isCancelled() || job.isCancelled()) {
                throw failure;
            }
            size.overran();
            return;
        }
        keep(start, parts);
    }

    private Snapshot open(Side side, Scan scan, Bookmark.Stage stage) {
        Throttle throttle = reading.throttles().get(side);
        Snapshot snapshot = throttle.again(scan, reading.settings().visibility());
        return stage == Bookmark.Stage.WHOLE ? throttle.paced(snapshot) : snapshot;
    }

    /** The next ranges, one on each lane. */
    private List<Part> read(List<Sides<Snapshot>> lanes) {
        List<KeyRange> ranges = new ArrayList<>();
        for (Sides<Bookmark> marks = reached.marks();
                ranges.size() < lanes.size() && KeyRange.stageAt(marks) != Bookmark.Stage.DONE;
                marks = ranges.get(ranges.size() - 1).after()) {
            ranges.add(KeyRange.next(reading.orders(), marks, lanes.get(0), size.rows(), dense));
        }
        Resources share = input.resources().sharedBy(ranges.size());
        List<RowStore> stores = ranges.stream()
                .map(range -> new RowStore(share.scratch(), share.heap()))
                .toList();
        try {
            return Parallel.map(
                    IntStream.range(0, ranges.size()).boxed().toList(),
                    ranges.size(),
                    i -> read(ranges.get(i), lanes.get(i), share, stores.get(i)),
                    () -> lanes.forEach(lane -> lane.forEach(Snapshot::abort)));
        } catch (RuntimeException | Error e) {
            stores.forEach(RowStore::close);
            throw e;
        }
    }

    private Part read(KeyRange range, Sides<Snapshot> snapshots, Resources share, RowStore suspects) {
        Meter meter = input.meter().part();
        PairInput part = input.part(
                snapshots,
                Sides.of(side ->
                        narrowed(input.scans().get(side), range.conditions().getOrDefault(side, List.of()))),
                share,
                meter);
        try {
            Screened screened = range.conditions().size() == 1
                    ? NoScreen.read(part, range.conditions().keySet().iterator().next(), suspects)
                    : screen.run(part, suspects);
            return new Part(range, suspects, screened, meter);
        } catch (RuntimeException e) {
            input.meter().add(meter, 0);
            throw e;
        }
    }

    /** A screen sizes its work by the table's estimates. */
    private Scan narrowed(Scan scan, List<String> conditions) {
        Table.Size whole = scan.table().size();
        long rows = Math.min(size.rows(), whole.rows());
        return conditions.isEmpty() || rows == 0
                ? scan.where(conditions)
                : scan.on(scan.table().with(new Table.Size(rows, whole.bytes() / whole.rows() * rows)))
                        .where(conditions);
    }

    private void keep(long start, List<Part> parts) throws IOException {
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        try {
            for (Part part : parts) {
                Bookmark.Stage stage = KeyRange.stageAt(reached.marks());
                Reached own = sumUp(
                        part,
                        reading.overrun(time, stage, part.range.conditions().keySet()));
                dense = Arrays.stream(Side.values())
                        .anyMatch(side -> reached.snapshots().get(side) == 0
                                ? part.range.conditions().containsKey(side)
                                : reached.marks()
                                        .get(side)
                                        .isDenseUpTo(
                                                own.marks().get(side),
                                                own.rows().get(side)));
                reached = reached.plus(own);
                log.add(part.suspects, reached);
                sharedBefore = true;
                input.meter().add(part.meter, own.rows().source() + own.rows().target());
                input.meter().advance();
                if (stage != Bookmark.Stage.WHOLE) {
                    // A hash screen's second pass makes the server read the range again.
                    part.range
                            .conditions()
                            .keySet()
                            .forEach(side -> reading.throttles()
                                    .get(side)
                                    .charge(own.rows().get(side) * Math.max(1, part.meter.passes()), start));
                }
            }
        } finally {
            parts.forEach(part -> part.suspects.close());
        }
        size.took(time);
    }

    private Reached sumUp(Part part, Optional<String> overrun) {
        long[] met = {0, 0};
        if (input.halt().isPresent()) {
            Pairing.run(
                    part.suspects,
                    input.comparer(),
                    new KeyListener() {
                        @Override
                        public void matched(Row source, Row target) {
                            met[0]++;
                            met[1] += input.comparer().differ(source, target) ? 1 : 0;
                        }

                        @Override
                        public void alone(Row row) {}

                        @Override
                        public void duplicate(Row row, boolean firstOfKey) {}

                        @Override
                        public void nullKey(Row row) {}
                    },
                    input.resources().cancellation());
        }
        long equal = part.screened.equalPairs();
        return new Reached(
                part.range.after(),
                equal,
                Sides.of(side -> equal + part.suspects.rows(side)),
                met[0],
                met[1],
                Sides.of(side -> part.range.conditions().containsKey(side)
                                && (reading.pace().isGentle() || !sharedBefore)
                        ? 1L
                        : 0L),
                Stream.concat(part.screened.warnings().stream(), overrun.stream())
                        .toList());
    }
}
