package dev.rowcall.internal.match;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.MatchOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;

/**
 * One check against references, from start to end. It writes the files that were asked for, and leaves nothing else behind.
 *
 * @param endpoints the data as the source, and as the target the reference of each column that names none
 */
public record MatchJob(Sides<Endpoint> endpoints, MatchSpec spec, Cancellation cancellation) {
    private static final List<String> REPORTS = List.of("html", "csv", "json");

    public MatchReport run(Progress.Slot progress) {
        if (spec.writers().size() == 1) {
            return runAlone(progress);
        }
        // Checks that write one file take turns.
        synchronized (MatchJob.class) {
            return runAlone(progress);
        }
    }

    private MatchReport runAlone(Progress.Slot progress) {
        progress.update("read", 0, 0);
        try (Scratch scratch = Scratch.temporary();
                Destinations files = new Destinations()) {
            Resources resources = spec.budget().resources(scratch, cancellation);
            files.claim(MatchOptions.INVALID, spec.outputs().invalid(), RowSink.EXTENSIONS);
            files.claim(MatchOptions.REPORT, spec.outputs().reports(), REPORTS);
            try (Source source = endpoints.source().open(Side.SOURCE, dataOptions(), resources);
                    MatchInput data = new MatchInput(source, spec.data(), spec.reading(), cancellation)) {
                files.claim(MatchOptions.OUTPUT, spec.outputs().all(), RowPass.extensions(data));
                files.checkSpares(data.origin());
                MatchReport report = run(data, files, resources, progress);
                cancellation.check();
                files.commit();
                progress.end(Labels.of(report.verdict()), report.rows());
                return report;
            }
        } catch (IOException e) {
            throw Problem.of("Cannot write the output", e);
        } catch (UncheckedIOException e) {
            throw Problem.of("Cannot write the output", requireNonNull(e.getCause()));
        }
    }

    private MatchReport run(MatchInput data, Destinations files, Resources resources, Progress.Slot progress)
            throws IOException {
        progress.update("match", 0, 0);
        ColumnChecker checker = new ColumnChecker(data, endpoints.target(), spec, files, resources);
        List<CheckedColumn> own = checker.check(spec.columns());
        List<CheckedColumn> written = spec.writers().stream()
                .flatMap(columns -> (columns.equals(spec.columns()) ? own : checker.check(columns)).stream())
                .toList();
        files.of(MatchOptions.REPORT).stream()
                .filter(file -> file.extension().equals("csv") && Files.exists(file.destination()))
                .forEach(file -> ProposalsFile.checkReplaceable(
                        file.destination(),
                        own.stream().map(CheckedColumn::summary).toList(),
                        resources));
        progress.update("write", own.get(0).summary().rows(), 0);
        InvalidRows forPage = new InvalidRows();
        MatchReport report;
        try (RowPass pass = new RowPass(data, own)) {
            for (Destinations.File file : files.of(MatchOptions.OUTPUT)) {
                pass.sendAll(file, OutputShape.of(data.table(), written));
            }
            for (Destinations.File file : files.of(MatchOptions.INVALID)) {
                pass.sendInvalid(RowSink.to(file));
            }
            if (files.of(MatchOptions.REPORT).stream()
                    .anyMatch(file -> file.extension().equals("html"))) {
                pass.sendInvalid(forPage);
            }
            report = pass.run();
        }
        for (Destinations.File file : files.of(MatchOptions.REPORT)) {
            try (Writer text = Files.newBufferedWriter(file.pending().path())) {
                switch (file.extension()) {
                    case "csv" -> ProposalsFile.write(report.columns(), text);
                    case "html" -> MatchPage.write(report, forPage, text);
                    default -> MatchJson.write(report, text);
                }
            }
        }
        return report;
    }

    /** Text that stands for NULL is read as it is, so that the output keeps it, unless SQL has to see it as NULL. */
    private Options dataOptions() {
        return spec.data().where().isEmpty() && spec.data().query().isEmpty()
                ? spec.reading().without(DiffOptions.NULL)
                : spec.reading();
    }
}
