package dev.rowcall;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.option.Budget;
import dev.rowcall.internal.report.ResultView;
import dev.rowcall.internal.report.RowChoice;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.report.TextReport;
import dev.rowcall.internal.report.Wording;
import dev.rowcall.internal.report.files.ReportFiles;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowFilter;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.SummaryJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a comparison found. Closing it removes its temporary files. */
public final class Result implements AutoCloseable {
    private final Summary summary;
    private final Optional<Path> file;
    private final Resources resources;
    private final List<ReportFiles.Written> written = new ArrayList<>();
    private @Nullable ResultFile opened;
    private volatile boolean closed;

    Result(Summary summary, Optional<Path> file, Resources resources, @Nullable ResultFile opened) {
        this.summary = summary;
        this.file = file;
        this.resources = resources;
        this.opened = opened;
    }

    /** Opens a result that was kept in a file. */
    public static Result open(Path resultFile) {
        return open(resultFile, Budget.DEFAULT, new Monitor());
    }

    static Result open(Path resultFile, Budget budget, Monitor monitor) {
        return monitor.watch(Result.class, () -> {
            Resources resources = budget.resources(Scratch.temporary(), monitor.cancellation());
            try {
                ResultFile saved = ResultFile.open(resultFile, resources);
                return new Result(saved.summary(), Optional.of(resultFile), resources, saved);
            } catch (RuntimeException e) {
                resources.scratch().close();
                throw e;
            }
        });
    }

    /** The worst of the pairs' verdicts. A table that only the source has also makes it out of sync. */
    public Verdict verdict() {
        return Verdict.valueOf(summary.verdict().name());
    }

    public List<PairResult> pairs() {
        return inJava().pairs().stream().map(pair -> new PairResult(pair, this)).toList();
    }

    /** Whether some of the work was that of an earlier run. */
    public boolean resumed() {
        return summary.resumed();
    }

    /** Tables of the source that nothing in the target pairs with. */
    public List<String> missingTables() {
        return List.copyOf(summary.unmapped().source());
    }

    /** Errors first. Empty if nothing differs, or if the structure was not compared. */
    public List<StructureDifference> structure() {
        return summary.structureFindings().stream()
                .map(StructureDifference::new)
                .toList();
    }

    public List<String> warnings() {
        return Wording.warnings(inJava());
    }

    /** Writes a report, in the format that its name ends in. */
    public void writeReport(Path report) {
        new Monitor().watch(Result.class, () -> {
            try (ReportFiles reports = new ReportFiles(
                    List.of(report),
                    Stream.concat(file.stream(), summary.files().stream()).toList())) {
                return after(reports);
            }
        });
    }

    /** The summary as {@code rowcall diff --format json} prints it. */
    public String toJson() {
        return SummaryJson.forPrograms(summary);
    }

    /** The summary as {@code rowcall diff} prints it. */
    @Override
    public String toString() {
        Stream<String> errors = summary.pairs().stream()
                .filter(pair -> pair.error() != null)
                .map(pair -> pair.source() + ": " + pair.error());
        return Stream.concat(TextReport.lines(summary, Terminal.PLAIN).stream(), errors)
                .collect(joining("\n"));
    }

    private Summary inJava() {
        return summary.reworded(JavaOptions.namesIn(Comparison.class));
    }

    Optional<Path> file() {
        return file;
    }

    Summary summary() {
        return summary;
    }

    synchronized List<ReportFiles.Written> written() {
        return List.copyOf(written);
    }

    synchronized Result after(ReportFiles reports) {
        try {
            written.addAll(
                    reports.write(reports.needRows() ? view(RowChoice.DEFAULT) : ResultView.withoutRows(summary)));
            return this;
        } finally {
            release();
        }
    }

    ResultView view(RowChoice choice) {
        return summary.comparedAnything() ? ResultView.of(summary, rows(), choice) : ResultView.withoutRows(summary);
    }

    synchronized ResultFile rows() {
        if (opened == null) {
            opened = ResultFile.open(keptFile(), resources);
        }
        return opened;
    }

    /** On a connection of its own, so that a receiver may read other rows meanwhile. */
    void forEachRow(PairDetails pair, RowFilter filter, Consumer<ResultRow> receiver) {
        new Monitor().watch(Result.class, () -> {
            try (ResultFile saved = ResultFile.open(keptFile(), resources)) {
                saved.forEachRow(pair, filter, receiver);
                return saved;
            }
        });
    }

    private Path keptFile() {
        if (closed && !file.filter(Files::exists).isPresent()) {
            throw Problem.usage("This result has been closed");
        }
        return file.orElseThrow(
                () -> Problem.usage("This result has no rows, since its comparison kept only the counts"));
    }

    private synchronized void release() {
        try (ResultFile unused = opened) {
            opened = null;
        }
    }

    @Override
    public void close() {
        closed = true;
        try (Scratch unused = resources.scratch()) {
            release();
        }
    }
}
