package dev.rowcall.internal.project.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.project.definition.YamlFile;
import dev.rowcall.internal.project.run.CheckResult;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.report.JunitXml;
import dev.rowcall.internal.report.html.Pages;
import dev.rowcall.internal.result.SummaryJson;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;

/** The kinds of file that report on a run. */
public enum RunFormat {
    JUNIT("xml"),
    TRX("trx"),
    JSON("json"),
    YAML("yaml"),
    XLSX("xlsx"),
    HTML("html");

    private final String extension;

    RunFormat(String extension) {
        this.extension = extension;
    }

    String extension() {
        return extension;
    }

    static RunFormat named(String key, String text) {
        return text.equalsIgnoreCase("excel") ? XLSX : Labels.parse(RunFormat.class, key, text);
    }

    static RunFormat of(Path file) {
        String ending = FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(format -> format.extension.equals(ending.equals("yml") ? "yaml" : ending))
                .findFirst()
                .orElseThrow(() -> Problem.usage("Cannot tell the format of " + file
                        + ". End its name in .xml (JUnit), .trx, .json, .yaml, .xlsx or .html"));
    }

    /** The stream is not closed. */
    public void write(RunResults run, OutputStream out) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        switch (this) {
            case JUNIT ->
                new JunitXml(
                                run.project(),
                                run.seconds(),
                                run.results().stream().map(RunFormat::junitCase).toList())
                        .write(text);
            case TRX -> new TrxReport(run).write(text);
            case JSON -> text.write(SummaryJson.forPrograms(run) + "\n");
            case YAML ->
                text.write(YamlFile.text(new ObjectMapper().readValue(SummaryJson.forPrograms(run), Object.class)));
            case XLSX -> RunWorkbook.write(run, out);
            case HTML -> Pages.render("run/report.jte", run, text);
        }
        text.flush();
    }

    private static JunitXml.Case junitCase(CheckResult result) {
        List<String> lines = result.message().lines().toList();
        JunitXml.Outcome outcome = switch (result.result()) {
            case PASSED, WARNED -> JunitXml.Outcome.PASSED;
            case FAILED -> JunitXml.Outcome.FAILURE;
            case ERROR -> JunitXml.Outcome.ERROR;
        };
        return new JunitXml.Case(
                result.fullName(),
                outcome,
                result.seconds(),
                result.headline(),
                lines,
                outcome == JunitXml.Outcome.PASSED ? lines : List.of());
    }
}
