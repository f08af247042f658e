package dev.rowcall.internal.report;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowFilter;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.StoredOrigin;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.Unmapped;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a report is made from: a summary, and the rows of it that were chosen. */
public final class ResultView {
    private static final int MOST_SAMPLED_PER_COLUMN = 50;

    private final Summary summary;
    private final RowChoice choice;
    private final @Nullable ResultFile file;
    private final List<PairListing> listings = new ArrayList<>();

    private ResultView(Summary summary, RowChoice choice, @Nullable ResultFile file, List<PairListing> unlimited) {
        this.summary = summary;
        this.choice = choice;
        this.file = file;
        long left = choice.limit();
        for (PairListing listing : unlimited) {
            listings.add(listing.limitedTo(left));
            left -= Math.min(left, listing.listed());
        }
    }

    /** For a comparison that kept no rows. */
    public static ResultView withoutRows(Summary summary) {
        return new ResultView(summary, RowChoice.DEFAULT, null, List.of());
    }

    /** For a comparison that failed as a whole. The places are as they were typed, passwords and all. */
    public static ResultView ofFailure(Sides<String> places, Instant started, Throwable failure) {
        Sides<String> labels = places.map(Secrets::mask);
        Sides<StoredOrigin> origins = labels.map(label -> new StoredOrigin(label, "", "", false));
        return withoutRows(new Summary(
                Summary.FORMAT,
                DiffVerdict.ERROR,
                origins.source(),
                origins.target(),
                started.truncatedTo(ChronoUnit.SECONDS).toString(),
                Duration.between(started, Instant.now()).toMillis() / 1000.0,
                false,
                Map.of(),
                List.of(PairSummary.failed(labels, failure)),
                Unmapped.NONE,
                List.of(),
                List.of(),
                null,
                null));
    }

    /** Counts the chosen rows, so a choice that cannot be met fails here, before any output. */
    public static ResultView of(Summary summary, ResultFile file, RowChoice choice) {
        choice.check(summary);
        List<PairListing> listings = new ArrayList<>();
        for (PairSummary pair : summary.pairs()) {
            PairDetails details = pair.details();
            RowFilter filter =
                    details == null ? null : choice.filterFor(details).orElse(null);
            // A condition need not make sense in a table that has no rows to offer.
            if (details == null
                    || filter == null
                    || (filter.where().isPresent() && file.count(details, filter.withoutCondition()) == 0)) {
                continue;
            }
            PairListing listing =
                    new PairListing(pair, details, filter, file.countByClass(details, filter), Long.MAX_VALUE);
            if (listing.total() > 0) {
                listings.add(listing.limitedTo(listing.total()));
            }
        }
        return new ResultView(summary, choice, file, listings);
    }

    /** The same rows, but no more than so many. */
    public ResultView limitedTo(long rows) {
        return new ResultView(
                summary, new RowChoice(choice.classes(), choice.column(), choice.where(), rows), file, listings);
    }

    public Summary summary() {
        return summary;
    }

    /** One for each pair that has chosen rows. */
    public List<PairListing> listings() {
        return Collections.unmodifiableList(listings);
    }

    public long matching() {
        return listings.stream().mapToLong(PairListing::total).sum();
    }

    /** Whether the limit leaves out rows that match. */
    public boolean isPartial() {
        return matching() > choice.limit();
    }

    public String partialNote() {
        return "Listed " + Words.number(choice.limit()) + " of " + Words.count(matching(), "row")
                + ". For more, give --limit N or --limit all.";
    }

    /** Everything that a report must tell beside counts, causes and rows. */
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>(Notice.all(summary));
        if (file != null && file.summary().pairs().size() > summary.pairs().size()) {
            notices.add(new Notice(
                    Notice.Kind.PARTIAL,
                    "",
                    "This report covers " + summary.pairs().size() + " of the result's "
                            + Words.count(file.summary().pairs().size(), "table")));
        }
        choice.description().ifPresent(text -> notices.add(new Notice(Notice.Kind.PARTIAL, "", text)));
        notices.sort(Comparator.comparing(Notice::kind));
        return notices;
    }

    /** By class, then by key. */
    public void forEachRow(PairListing listing, Consumer<ResultRow> receiver) {
        read(listing, listing.filter(), listing.listed(), receiver);
    }

    void forEachRow(PairListing listing, RowStatus rowClass, Consumer<ResultRow> receiver) {
        read(listing, listing.filter().only(rowClass), listing.listed(rowClass), receiver);
    }

    /** The first rows of each class, and some of each column that differs, so that nothing rare is left out. */
    public List<ResultRow> sample(PairListing listing, int perClass) {
        int columns = Math.max(1, Shown.differing(listing.pair()).size());
        int perColumn = Math.max(1, Math.min(MOST_SAMPLED_PER_COLUMN, perClass / columns));
        return requireNonNull(file)
                .sample(listing.details(), listing.filter().page(0, listing.listed()), perClass, perColumn);
    }

    private void read(PairListing listing, RowFilter filter, long rows, Consumer<ResultRow> receiver) {
        if (rows > 0) {
            requireNonNull(file)
                    .forEachRow(listing.details(), rows < listing.total() ? filter.page(0, rows) : filter, receiver);
        }
    }
}
