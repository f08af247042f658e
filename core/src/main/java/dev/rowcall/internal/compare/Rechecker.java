package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.judge.Judge;
import dev.rowcall.internal.judge.Pairing;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.judge.SingleKeyListener;
import dev.rowcall.internal.result.Recheck;
import dev.rowcall.internal.result.RowClass;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowStore;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Holds back the keys that differ, and has them judged by what they hold after a wait. */
final class Rechecker extends Relay implements AutoCloseable {
    private final Judge judge;
    private final RowComparer comparer;
    private final Resources resources;
    private final RowStore held;
    private long healed;
    private long inFlight;
    private long remaining;

    Rechecker(Judge judge, RowComparer comparer, Resources resources) {
        super(judge);
        this.judge = judge;
        this.comparer = comparer;
        this.resources = resources;
        this.held = new RowStore(resources.scratch(), resources.heap() / 2);
    }

    @Override
    public void matched(Row source, Row target) {
        if (comparer.differ(source, target)) {
            held.add(source);
            held.add(target);
        } else {
            next.matched(source, target);
        }
    }

    @Override
    public void alone(Row row) {
        held.add(row);
    }

    boolean hasWork() {
        return held.rows() > 0;
    }

    /** The lookups read new snapshots. */
    void readAgain(Sides<KeyLookup> lookups) {
        KeyBatch batch = new KeyBatch(resources, groups -> judge(groups, lookups));
        Pairing.run(
                held,
                comparer,
                new SingleKeyListener() {
                    @Override
                    public void matched(Row source, Row target) {
                        batch.add(source, target);
                    }

                    @Override
                    public void alone(Row row) {
                        batch.add(row);
                    }
                },
                resources.cancellation());
        batch.flush();
    }

    private void judge(List<Sides<List<Row>>> before, Sides<KeyLookup> lookups) {
        List<Row> keys = KeyBatch.keys(before);
        Sides<List<List<Row>>> now = lookups.map(lookup -> lookup.find(keys));
        for (int i = 0; i < before.size(); i++) {
            Optional<RowClass> excuse = judge.rechecked(
                    before.get(i), new Sides<>(now.source().get(i), now.target().get(i)));
            if (excuse.isEmpty()) {
                remaining++;
            } else if (excuse.get() == RowClass.HEALED) {
                healed++;
            } else {
                inFlight++;
            }
        }
    }

    Recheck summary(Duration wait) {
        return new Recheck(wait.toMillis() / 1000.0, healed, inFlight, remaining);
    }

    @Override
    public void close() {
        held.close();
    }
}
