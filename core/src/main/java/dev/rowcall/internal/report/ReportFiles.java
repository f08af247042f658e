package dev.rowcall.internal.report;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Problem;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** The reports that were asked for. Whatever keeps one from being written is found before any work. */
public final class ReportFiles implements AutoCloseable {
    private record Report(Path path, ReportFormat format, PendingFile file) {}

    private final List<Report> reports = new ArrayList<>();

    /** No report may replace one of {@code inputs}: files, folders of files, or globs. */
    public ReportFiles(List<Path> paths, List<Path> inputs) {
        try {
            for (Path path : paths) {
                ReportFormat format = ReportFormat.of(path);
                inputs.forEach(input -> checkApart(path, format, input));
                reports.add(new Report(path, format, new PendingFile(path)));
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static void checkApart(Path report, ReportFormat format, Path input) {
        try {
            boolean passesForTable =
                    format == ReportFormat.CSV || format == ReportFormat.JSON || format == ReportFormat.XLSX;
            if (real(report).equals(real(input))) {
                throw new Problem("Will not replace " + input + " with a report. Give the report another name");
            }
            if ((Files.isDirectory(input) && passesForTable && real(report).startsWith(real(input)))
                    || (Names.isGlob(input.toString())
                            && Names.matchesGlob(
                                    real(input).toString(), real(report).toString()))) {
                throw new Problem("Will not write " + report + ", which would be read as part of " + input
                        + ". Put the report elsewhere");
            }
        } catch (IOException e) {
            throw Problem.of("Cannot write " + report, e);
        }
    }

    /** With links followed, as far as the path exists. */
    private static Path real(Path path) throws IOException {
        Path whole = path.toAbsolutePath();
        Path parent = whole.getParent();
        return Files.exists(whole) || parent == null
                ? (Files.isRegularFile(whole) || Files.isDirectory(whole) ? whole.toRealPath() : whole)
                : real(parent).resolve(whole.getFileName()).normalize();
    }

    public boolean isEmpty() {
        return reports.isEmpty();
    }

    public boolean needRows() {
        return reports.stream().anyMatch(report -> report.format().needsRows());
    }

    /** Tells the listener of each file once it is whole, with what its format's limits cut. */
    public void write(ResultView view, BiConsumer<Path, List<String>> listener) {
        for (Report report : reports) {
            List<String> cuts;
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(report.file().path()))) {
                cuts = report.format().write(view, out);
            } catch (IOException e) {
                throw Problem.of("Cannot write " + report.path(), e);
            } catch (UncheckedIOException e) {
                throw Problem.of("Cannot write " + report.path(), requireNonNull(e.getCause()));
            }
            report.file().commit();
            listener.accept(report.path(), cuts);
        }
    }

    @Override
    public void close() {
        reports.forEach(report -> report.file().close());
    }
}
