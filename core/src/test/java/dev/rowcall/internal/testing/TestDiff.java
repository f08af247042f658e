package dev.rowcall.internal.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.DiffJob;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.diff.spec.Tuning;
import dev.rowcall.internal.option.Arity;
import dev.rowcall.internal.option.Budget;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowFilter;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.Summary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison, with its options as they are typed. */
public record TestDiff(Sides<String> addresses, Options options, Tuning tuning) {
    /** Takes every quicker way, however small the tables. */
    public static final Tuning EAGER = new Tuning(0, 1, 5);

    public static TestDiff of(String source, String target) {
        return new TestDiff(new Sides<>(source, target), Options.NONE, Tuning.DEFAULT);
    }

    public static TestDiff of(TestPlace source, TestPlace target) {
        return of(source.address(), target.address());
    }

    public static TestDiff ofCsv(Path folder, String source, String target) {
        try {
            return of(
                    Files.writeString(folder.resolve("source.csv"), source).toString(),
                    Files.writeString(folder.resolve("target.csv"), target).toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public TestDiff with(String... words) {
        Options more = options;
        for (Iterator<String> rest = List.of(words).iterator(); rest.hasNext(); ) {
            Option option = DiffOptions.named(rest.next()).orElseThrow();
            more = more.with(option, option.arity() == Arity.FLAG ? "true" : rest.next());
        }
        return new TestDiff(addresses, more, tuning);
    }

    public TestDiff eagerly() {
        return new TestDiff(addresses, options, EAGER);
    }

    public DiffJob job(Cancellation cancellation) {
        return new DiffJob(
                addresses.map(address -> Endpoint.of(address, Optional.empty())),
                DiffSpec.of(options, tuning),
                cancellation);
    }

    public Summary run() {
        try (DiffJob job = job(new Cancellation())) {
            return job.run(Optional.empty(), new Progress(), TestDiff::rethrowFault);
        }
    }

    /** The only pair, which must have been compared. */
    public PairSummary pair() {
        List<PairSummary> pairs = run().pairs();
        assertThat(pairs).hasSize(1);
        assertThat(pairs.get(0).error()).isNull();
        return pairs.get(0);
    }

    /** Why the comparison, or its first pair, failed. */
    public String error() {
        try {
            Summary summary = run();
            assertThat(summary.verdict()).isEqualTo(DiffVerdict.ERROR);
            return summary.pairs().get(0).error();
        } catch (Problem problem) {
            return problem.getMessage();
        }
    }

    /** A pair with the rows that the result file holds for it. */
    public record Kept(PairSummary summary, List<ResultRow> rows) {}

    public List<Kept> keep() {
        try (DiffJob job = job(new Cancellation())) {
            Path file = job.temporaryResult();
            Summary summary = job.run(Optional.of(file), new Progress(), TestDiff::rethrowFault);
            assertThat(summary.pairs())
                    .allSatisfy(pair -> assertThat(pair.error())
                            .as("%s with %s", pair.source(), options)
                            .isNull());
            return read(file);
        }
    }

    public static List<Kept> read(Path file) {
        try (Scratch scratch = Scratch.temporary();
                ResultFile result = ResultFile.open(file, Budget.DEFAULT.resources(scratch, new Cancellation()))) {
            return result.summary().pairs().stream()
                    .map(pair -> {
                        List<ResultRow> rows = new ArrayList<>();
                        result.forEachRow(pair.details(), RowFilter.ALL, rows::add);
                        return new Kept(pair, rows);
                    })
                    .toList();
        }
    }

    /** With ranges of any size. */
    public TestDiff inRanges() {
        return new TestDiff(
                addresses, options, new Tuning(tuning.shortcutBytes(), tuning.partBytes(), tuning.sampleRows(), 1));
    }

    public Summary runInto(Path result, Cancellation cancellation, Progress progress) {
        try (DiffJob job = job(cancellation)) {
            return job.run(Optional.of(result), progress, TestDiff::rethrowFault);
        }
    }

    /** As in "in_sync 2, different 1", without the classes that have no rows. */
    public static String classes(PairSummary pair) {
        return Stream.concat(Stream.of(RowStatus.IN_SYNC), Stream.of(RowStatus.values()))
                .distinct()
                .filter(rowClass -> pair.counts().of(rowClass) > 0)
                .map(rowClass -> Labels.of(rowClass) + " " + pair.counts().of(rowClass))
                .collect(joining(", "));
    }

    public String classes() {
        return classes(pair());
    }

    private static void rethrowFault(RuntimeException failure) {
        if (!(failure instanceof Problem)) {
            throw failure;
        }
    }

    /** The counts, the verdicts, the columns' tallies and every problem row. */
    public static void assertSame(List<Kept> screened, List<Kept> reference, String how) {
        assertThat(screened).hasSameSizeAs(reference);
        for (int i = 0; i < reference.size(); i++) {
            PairSummary expected = reference.get(i).summary();
            PairSummary found = screened.get(i).summary();
            String what = expected.source() + " by " + how;
            assertThat(found.error()).as(what).isNull();
            assertThat(found.counts()).as(what).isEqualTo(expected.counts());
            assertThat(found.verdict()).as(what).isEqualTo(expected.verdict());
            assertThat(found.columns()).as(what).isEqualTo(expected.columns());
            assertThat(problems(screened.get(i))).as(what).isEqualTo(problems(reference.get(i)));
        }
    }

    private static Map<ResultRow, Long> problems(Kept pair) {
        return pair.rows().stream()
                .filter(row -> row.rowClass() != RowStatus.IN_SYNC)
                .collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    /** As {@link #keep}, without the cost of a result file. */
    public List<Kept> withoutRows() {
        return run().pairs().stream().map(pair -> new Kept(pair, List.of())).toList();
    }
}
