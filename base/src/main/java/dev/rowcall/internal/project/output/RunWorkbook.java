package dev.rowcall.internal.project.output;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.project.run.CheckResult;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.report.sheet.XlsxCells;
import dev.rowcall.internal.report.sheet.XlsxReport;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A run as one sheet, with a row for each check. */
final class RunWorkbook {
    private static final Map<CheckResult.Outcome, String> COLORS = Map.of(
            CheckResult.Outcome.PASSED,
            "D7EEDF",
            CheckResult.Outcome.WARNED,
            "FFF4D1",
            CheckResult.Outcome.FAILED,
            "FDD5D0",
            CheckResult.Outcome.ERROR,
            "FFE49A");

    private RunWorkbook() {}

    static void write(RunResults run, OutputStream out) throws IOException {
        Workbook workbook = new Workbook(out, "Rowcall", null);
        Worksheet sheet = workbook.newWorksheet("Results");
        XlsxReport.widths(sheet, 9, 18, 18, 44, 90, 16, 40, 26, 13);
        sheet.freezePane(0, 1);
        XlsxCells cells = new XlsxCells(sheet);
        cells.headings(List.of(
                "Result", "Suite", "Test case", "Name", "Message", "Tags", "Description", "Started", "Milliseconds"));
        for (CheckResult result : run.results()) {
            cells.text(Labels.of(result.result())).fill(requireNonNull(COLORS.get(result.result())));
            Stream.of(
                            result.suite(),
                            result.testCase(),
                            result.name(),
                            result.message(),
                            String.join(", ", result.tags()),
                            result.description(),
                            result.started())
                    .forEach(cells::text);
            cells.count(Math.round(result.seconds() * 1000)).endRow();
        }
        workbook.finish();
    }
}
