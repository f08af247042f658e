package dev.rowcall.internal.report;

import dev.rowcall.internal.report.JunitXml.Case;
import dev.rowcall.internal.report.JunitXml.Outcome;
import dev.rowcall.internal.result.Counts;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.StructureFinding;
import dev.rowcall.internal.result.Summary;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A comparison as tests: one for each table of the source. */
public final class JunitReport {
    private JunitReport() {}

    public static void write(Summary summary, Writer out) throws IOException {
        List<Case> cases = new ArrayList<>(summary.pairs().stream()
                .filter(pair -> !pair.fillsNewTable())
                .map(pair -> of(summary, pair))
                .toList());
        for (Notice notice : Notice.all(summary)) {
            if (notice.kind() == Notice.Kind.MISSING_TABLE) {
                cases.add(new Case(notice.table(), Outcome.FAILURE, 0, notice.text(), List.of(), List.of()));
            } else if (notice.kind() == Notice.Kind.ERROR && notice.table().isEmpty()) {
                // To a CI server, tests that were all skipped are a pass.
                cases.add(new Case("comparison", Outcome.ERROR, 0, notice.text(), summary.warnings(), List.of()));
            }
        }
        if (summary.structure() != null) {
            List<String> findings = Notice.all(summary).stream()
                    .filter(notice -> notice.kind().isOfStructure())
                    .map(notice -> notice.kind().title() + ": " + notice.line())
                    .toList();
            boolean failed = StructureFinding.anySpoils(summary.structureFindings());
            cases.add(new Case(
                    "(structure)",
                    failed ? Outcome.FAILURE : Outcome.PASSED,
                    0,
                    Wording.structure(summary).orElseThrow(),
                    findings,
                    failed ? List.of() : findings));
        }
        new JunitXml("rowcall", summary.seconds(), cases).write(out);
    }

    private static Case of(Summary summary, PairSummary pair) {
        Summary alone = TableChoice.of(summary, List.of(pair), List.of());
        Outcome outcome = switch (pair.verdict()) {
            case IN_SYNC -> Outcome.PASSED;
            case OUT_OF_SYNC, HALTED -> Outcome.FAILURE;
            case ERROR -> Outcome.ERROR;
            case SKIPPED -> Outcome.SKIPPED;
        };
        String message = pair.details() != null && pair.error() == null
                ? Wording.title(alone) + ": " + Wording.headline(alone)
                : Objects.toString(pair.error(), String.join("; ", pair.warnings()));
        return new Case(
                pair.source(),
                outcome,
                pair.work().seconds().values().stream()
                        .mapToDouble(Double::doubleValue)
                        .sum(),
                message,
                outcome == Outcome.FAILURE ? TextReport.lines(alone, Terminal.PLAIN) : List.of(message),
                output(alone, pair));
    }

    /** A test that passes shows nothing else. */
    private static List<String> output(Summary alone, PairSummary pair) {
        boolean empty = pair.verdict() == DiffVerdict.IN_SYNC && pair.counts().equals(Counts.NONE);
        return Stream.of(
                        empty ? List.of(Wording.title(alone) + ".") : List.<String>of(),
                        Coverage.of(alone).lines(),
                        pair.warnings())
                .flatMap(List::stream)
                .toList();
    }
}
