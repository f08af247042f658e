package dev.rowcall.internal.mapping;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.FileColumnType;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.ReadingResolver;
import dev.rowcall.internal.value.RuleList;
import java.util.Arrays;
import java.util.stream.Stream;

/** The user's rules, tolerances and types, bound to the columns of one pair. */
public record RuleBook(RuleList given, ColumnNames names) {
    /** Notes the names that must mean some column. */
    public void expectNames() {
        for (RuleList.Entry entry : given.entries()) {
            if (!entry.column().isEmpty()) {
                names.expect(entry.option(), entry.column());
                Arrays.stream(Side.values()).forEach(side -> names.find(side, entry.column()));
            }
        }
    }

    /** Refuses, before any row is read, a tolerance that could not apply. */
    public void check(PairMapping mapping) {
        for (Sides<Column> pair : mapping.compared()) {
            tolerances(pair).forEach(entry -> {
                if (!mapping.keyed() && mapping.reconciling().pairedBy().isEmpty()) {
                    throw Problem.usage(
                            "A tolerance needs a key, to know which rows to hold against each other. Give one with --key, or pair the rows with --pair-by");
                }
                if (entry.namesOne() && mapping.key().columns().contains(pair)) {
                    throw Problem.usage(
                            "A tolerance cannot apply to " + entry.column() + ", since it is part of the key");
                }
            });
        }
    }

    /** Whether a tolerance names the column, which therefore is no key. */
    public boolean isTolerated(Sides<Column> pair) {
        return tolerances(pair).anyMatch(RuleList.Entry::namesOne);
    }

    private Stream<RuleList.Entry> tolerances(Sides<Column> pair) {
        return of(pair).entries().stream().filter(entry -> entry.tolerance() != null);
    }

    private RuleList of(Sides<Column> pair) {
        return given.forColumn(typed -> names.means(typed, pair));
    }

    public ReadingResolver.Request request(Sides<Column> pair, boolean compared) {
        return FileColumnType.request(pair, of(pair), compared);
    }

    public ColumnComparer comparer(Sides<Column> pair, Reading reading, boolean takesTolerance) {
        tolerances(pair)
                .filter(entry -> takesTolerance
                        && entry.namesOne()
                        && !requireNonNull(entry.tolerance()).fits(reading.kind()))
                .findFirst()
                .ifPresent(entry -> {
                    throw Problem.usage("The tolerance for " + entry.column() + " does not fit its kind, "
                            + Labels.of(reading.kind()) + ". "
                            + (reading.evidence().codes()
                                    ? "If it holds numbers, add --type " + entry.column() + "=number"
                                    : "Numbers take an amount such as 0.01 or 1%, and times one such as 2s"));
                });
        return new ColumnComparer(
                pair.source().name(),
                reading,
                of(pair).rules(tolerance -> takesTolerance && tolerance.fits(reading.kind())),
                given.zone());
    }
}
