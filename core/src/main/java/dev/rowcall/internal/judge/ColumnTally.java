package dev.rowcall.internal.judge;

import dev.rowcall.internal.cause.CauseTally;
import dev.rowcall.internal.result.ColumnSummary;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Likeness;
import dev.rowcall.internal.value.Value;

/** What was seen in one pair of columns. */
public final class ColumnTally {
    private final ColumnComparer comparer;
    private final CauseTally causes;
    private long different;
    private long byRule;
    private long respelled;

    ColumnTally(ColumnComparer comparer) {
        this.comparer = comparer;
        this.causes = new CauseTally(comparer);
    }

    void add(Likeness likeness, Value source, Value target) {
        switch (likeness) {
            case SAME -> {}
            case RESPELLED -> respelled++;
            case BY_RULE -> byRule++;
            case DIFFERENT -> {
                different++;
                causes.add(source, target);
            }
        }
    }

    public ColumnSummary summary(String targetName) {
        return new ColumnSummary(comparer.name(), targetName, comparer.kind(), different, byRule, causes.summaries());
    }

    public long byRule() {
        return byRule;
    }

    public long respelled() {
        return respelled;
    }
}
