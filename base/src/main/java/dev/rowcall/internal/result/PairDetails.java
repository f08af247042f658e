package dev.rowcall.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.option.DiffOptions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is needed to show a pair's rows, beyond its summary.
 *
 * @param number from 1; it names the pair's table in the result file
 * @param hidesRows whether a policy may have kept rows from the login
 * @param options those that the pair was compared with, which a project can set for each table
 * @param columns the key first
 * @param samples a few rows of each class and cause
 * @param since where each side's interval started, or empty for no start. Only a run that looked again at what earlier
 *     ones left open has it
 * @param reconciledBy the name of the option by which its rows need not be rows of the tables
 */
public record PairDetails(
        int number,
        Sides<StoredTable> tables,
        Sides<Table.Form> forms,
        Sides<Boolean> hidesRows,
        Map<String, List<String>> options,
        List<StoredColumn> columns,
        List<ResultRow> samples,
        @Nullable Sides<String> since,
        @Nullable String reconciledBy) {
    public PairDetails {
        hidesRows = Objects.requireNonNullElse(hidesRows, new Sides<>(false, false));
    }

    /** False in format 1, whose rows hold their values only as they were written. */
    public boolean holdsReadings() {
        return columns.stream().allMatch(column -> column.reading() != null);
    }

    PairDetails withColumns(List<StoredColumn> others) {
        return new PairDetails(number, tables, forms, hidesRows, options, others, samples, since, reconciledBy);
    }

    public PairDetails with(int otherNumber, List<StoredColumn> others, List<ResultRow> otherSamples) {
        return new PairDetails(
                otherNumber, tables, forms, hidesRows, options, others, otherSamples, since, reconciledBy);
    }

    @JsonIgnore
    public boolean isSummed() {
        return DiffOptions.SUM.name().equals(reconciledBy);
    }

    public int keyWidth() {
        return (int) columns.stream()
                .filter(column -> column.role() == StoredColumn.Role.KEY)
                .count();
    }
}
