package dev.rowcall.internal.judge;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowStore;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What is wrong with the rows of one key.
 *
 * @param differing positions of the columns that differ
 */
public record KeyVerdict(RowStatus rowClass, List<Integer> differing) {
    /** Empty if they would leave a pair in sync. */
    public static Optional<KeyVerdict> of(
            Sides<List<Row>> rows, RowComparer comparer, Set<RowStatus> allowed, Resources resources) {
        if (rows.either(side -> side.size() > 1 || side.stream().anyMatch(Row::hasNullKey))) {
            try (Judge judge = new Judge(comparer, allowed, new Judge.Keeping(false, 1, Optional.empty()), resources)) {
                tell(rows, comparer, judge, resources);
                Judgement judgement = judge.finish();
                return judgement.verdict() == DiffVerdict.IN_SYNC
                        ? Optional.empty()
                        : Optional.of(new KeyVerdict(judgement.samples().get(0).rowClass(), List.of()));
            }
        }
        List<Integer> differing = rows.either(List::isEmpty)
                ? List.of()
                : comparer.differing(
                        rows.source().get(0), rows.target().get(0), (column, likeness, first, second) -> {});
        RowStatus rowClass = rows.source().size() != rows.target().size()
                ? RowStatus.onlyIn(rows.target().isEmpty() ? Side.SOURCE : Side.TARGET)
                : differing.isEmpty() ? RowStatus.IN_SYNC : RowStatus.DIFFERENT;
        return Optional.of(new KeyVerdict(rowClass, differing))
                .filter(unused -> rowClass != RowStatus.IN_SYNC && !allowed.contains(rowClass));
    }

    /** Brings the rows of one key to a listener as a comparison would. */
    public static void tell(Sides<List<Row>> rows, RowComparer comparer, KeyListener listener, Resources resources) {
        if (comparer.keyed() && rows.both(side -> side.stream().noneMatch(Row::hasNullKey))) {
            listener.group(rows);
            return;
        }
        try (RowStore store = new RowStore(resources.scratch(), resources.heap() / 4)) {
            rows.forEach(side -> side.forEach(store::add));
            Pairing.run(store, comparer, listener, resources.cancellation());
        }
    }
}
