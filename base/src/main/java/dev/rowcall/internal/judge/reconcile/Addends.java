package dev.rowcall.internal.judge.reconcile;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Numbers;
import dev.rowcall.internal.value.Value;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads the values of one column as exact amounts, and refuses what cannot be added up. */
final class Addends {
    private final ColumnComparer column;
    private String currency = "";

    Addends(ColumnComparer column) {
        this.column = column;
    }

    /** Null for NULL. */
    @Nullable
    BigDecimal of(Side side, Value value) {
        Value meant = column.unambiguous(side, value);
        BigDecimal amount = Numbers.exact(meant);
        if (amount == null && !meant.isNull()) {
            throw Problem.data(column.reading().provenance().describe(side, column.name())
                    + " holds values that are no numbers, so it cannot be added up. "
                    + (column.kind() == Kind.NUMBER
                            ? "Leave those rows out with --where, or name such text with --null"
                            : "If it holds amounts, add --type " + column.name() + "=number"));
        }
        String own = ColumnComparer.currencyOf(value);
        if (!own.isEmpty() && !currency.isEmpty() && !own.equals(currency)) {
            throw Problem.data(column.name() + " has amounts in " + currency + " and in " + own
                    + ", which cannot be added up. Compare one currency at a time");
        }
        currency = own.isEmpty() ? currency : own;
        return amount;
    }
}
