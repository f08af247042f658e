package dev.rowcall;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.compare.Settings;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.report.TextReport;
import dev.rowcall.internal.report.Wording;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowFilter;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.SummaryJson;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a comparison found. Closing it removes its temporary files. */
public final class Result implements AutoCloseable {
    private final Summary summary;
    private final Path file;
    private final Resources resources;

    Result(Summary summary, Path file, Resources resources) {
        this.summary = summary;
        this.file = file;
        this.resources = resources;
    }

    /** Opens a result that was kept in a file. */
    public static Result open(Path resultFile) {
        return RowcallException.translating(() -> {
            Resources resources = Settings.resources(Options.NONE, Scratch.temporary(), new Cancellation());
            try (Scratch unused = resources.scratch();
                    ResultFile saved = ResultFile.open(resultFile, resources)) {
                return new Result(saved.summary(), resultFile, resources);
            }
        });
    }

    /** The worst of the pairs' verdicts. A table that only the source has also makes it out of sync. */
    public Verdict verdict() {
        return Verdict.valueOf(summary.verdict().name());
    }

    public List<PairResult> pairs() {
        return summary.pairs().stream().map(pair -> new PairResult(pair, this)).toList();
    }

    /** Tables of the source that nothing in the target pairs with. */
    public List<String> missingTables() {
        return List.copyOf(summary.unmapped().source());
    }

    public List<String> warnings() {
        return Wording.warnings(summary);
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

    void forEachRow(PairDetails pair, RowFilter filter, Consumer<ResultRow> receiver) {
        RowcallException.translating(() -> {
            try (ResultFile saved = ResultFile.open(file, resources)) {
                saved.forEachRow(pair, filter, receiver);
                return saved;
            }
        });
    }

    @Override
    public void close() {
        resources.scratch().close();
    }
}
