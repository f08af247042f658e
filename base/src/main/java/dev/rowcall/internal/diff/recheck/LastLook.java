package dev.rowcall.internal.diff.recheck;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.judge.KeyListener;
import dev.rowcall.internal.row.Row;
import java.util.List;
import java.util.Set;

/**
 * Reads the differing keys of a pair that was read in several snapshots once more, since their rows may be hours old.
 * A key that only a scan could find stands as it was.
 */
public final class LastLook extends ForwardingKeyListener {
    /** With more differences, lag is not what the user needs to know about. */
    private static final int MOST_KEYS = 100_000;

    /** So few that one statement reads a side's, and both sides are read at nearly one time. */
    private static final int KEYS_AT_ONCE = 1000;

    private final Sides<KeyLookup> lookups;
    private final Set<Side> sides;
    private final KeyBatch batch;
    private int taken;
    private boolean passedOver;

    public LastLook(KeyListener next, Sides<KeyLookup> lookups, Set<Side> sides, long mostAtOnce, Resources resources) {
        super(next);
        this.lookups = lookups;
        this.sides = sides;
        this.batch = new KeyBatch(resources, (int) Math.min(KEYS_AT_ONCE, mostAtOnce), this::lookUp);
    }

    @Override
    public void matched(Row source, Row target) {
        if (lookups.source().comparer().differ(source, target) && takes(source)) {
            batch.add(source, target);
        } else {
            next.matched(source, target);
        }
    }

    @Override
    public void alone(Row row) {
        if (takes(row)) {
            batch.add(row);
        } else {
            next.alone(row);
        }
    }

    private boolean takes(Row row) {
        boolean takes = taken < MOST_KEYS
                && sides.stream().allMatch(side -> lookups.get(side).canName(row));
        taken += takes ? 1 : 0;
        passedOver |= !takes;
        return takes;
    }

    private void lookUp(List<Sides<List<Row>>> before) {
        List<Row> keys = KeyBatch.keys(before);
        Sides<List<List<Row>>> now = Parallel.onBothSides(
                side -> sides.contains(side)
                        ? lookups.get(side).find(keys)
                        : before.stream().map(rows -> rows.get(side)).toList(),
                () -> {});
        for (int i = 0; i < keys.size(); i++) {
            int key = i;
            Sides<List<Row>> rows = now.map(side -> side.get(key));
            // A row that seems to be gone may only have escaped the lookup's SQL.
            boolean doubtful = sides.stream()
                    .anyMatch(side -> rows.get(side).isEmpty()
                            && !before.get(key).get(side).isEmpty()
                            && !lookups.get(side).isByWholeNumbers());
            passedOver |= doubtful;
            next.group(doubtful ? before.get(key) : rows);
        }
    }

    /** Returns whether every differing key was read again. */
    public boolean finish() {
        batch.flush();
        return !passedOver;
    }
}
