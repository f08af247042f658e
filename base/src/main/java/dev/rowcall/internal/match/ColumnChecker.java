package dev.rowcall.internal.match;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.mapping.MappingsFile;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.MatchOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.report.Coverage;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks the data's columns, one after another, each against its own reference. */
record ColumnChecker(MatchInput data, Endpoint reference, MatchSpec whole, Destinations files, Resources resources) {

    /** A column's context is taken as corrected, where that column comes earlier. */
    List<CheckedColumn> check(List<ColumnSpec> columns) {
        List<CheckedColumn> done = new ArrayList<>();
        for (ColumnSpec spec : columns) {
            try (Source source = spec.reference().orElse(reference).open(Side.TARGET, spec.reading(), resources);
                    MatchInput list = new MatchInput(source, spec.rows(), spec.reading(), resources.cancellation())) {
                files.checkSpares(list.origin());
                Sides<MatchInput> inputs = new Sides<>(data, list);
                MatchColumns names = MatchColumns.of(inputs, spec);
                if (done.stream()
                        .anyMatch(earlier ->
                                earlier.column().equals(names.checked().source()))) {
                    throw Problem.usage(
                            "--column names " + names.checked().source().name() + " twice");
                }
                DecisionsFile decisions =
                        DecisionsFile.of(spec, list, names.checked().target().name(), names.context());
                MappingsFile.Contents mappings = decisions.read(files::checkSpares, resources);
                ColumnCheck check = ColumnCheck.read(
                        inputs, names, reading(names, List.copyOf(done)), spec.reading(), spec.rules());
                done.add(CheckedColumn.of(spec, check, summarize(spec, inputs, check, decisions, mappings)));
            }
        }
        return done;
    }

    private UnaryOperator<List<Value>> reading(MatchColumns names, List<CheckedColumn> earlier) {
        Options options = whole.reading();
        Blanks blanks = new Blanks(
                names.checked().source().family() == Family.UNTYPED
                        ? Set.copyOf(options.all(options.form(DiffOptions.NULL, Side.SOURCE)))
                        : Set.of());
        List<Optional<CheckedColumn>> correctors = names.keyOf(Side.SOURCE).stream()
                .map(column -> earlier.stream()
                        .filter(other -> other.key().equals(List.of(column)))
                        .findFirst())
                .toList();
        if (correctors.stream().allMatch(Optional::isEmpty)) {
            return blanks::even;
        }
        return cells -> blanks.even(IntStream.range(0, cells.size())
                .mapToObj(i -> correctors
                        .get(i)
                        .map(other -> other.corrected(cells.get(i)))
                        .orElse(cells.get(i)))
                .toList());
    }

    private MatchSummary summarize(
            ColumnSpec spec,
            Sides<MatchInput> inputs,
            ColumnCheck check,
            DecisionsFile decisions,
            MappingsFile.Contents mappings) {
        if (spec.waypoints() && !decisions.exists()) {
            throw Problem.usage("--waypoints needs approved values to go by. Give them with --mappings");
        }
        boolean guesses = whole.guesses() || spec.policy().corrects();
        Approvals approvals = new Approvals(mappings.lines(), check.reference(), check.equality());
        Findings findings =
                new Findings(check.data(), check.reference(), check.equality(), approvals, spec.allowsEmpty());
        List<InvalidValue> values = findings.invalidValues(
                guesses ? Optional.of(findings.fuzzy(spec.waypoints(), resources)) : Optional.empty());
        List<String> warnings = new ArrayList<>();
        inputs.forEach(input -> warnings.addAll(input.table().notes()));
        if (mappings.unreviewed() > 0) {
            warnings.add(
                    decisions.name() + " has " + Words.count(mappings.unreviewed(), "row")
                            + " that nobody has reviewed, and such rows count for nothing. Put yes in the column approved, or change the match");
        }
        warnings.addAll(approvals.warnings());
        warnings.addAll(findings.warnings(guesses));
        if (whole.outputs().all().isEmpty()) {
            Stream.of(MatchOptions.INTO, MatchOptions.OVERWRITE, MatchOptions.UNMAPPED, MatchOptions.JOIN)
                    .filter(spec.reading()::has)
                    .forEach(option -> warnings.add(
                            option.flagName() + " shapes the file that --output names, and none is named"));
        }
        List<String> rules = new ArrayList<>(check.equality().rules());
        if (spec.mappings().isEmpty() && decisions.exists()) {
            rules.add("the decisions in " + decisions.name());
        }
        return new MatchSummary(
                inputs.map(MatchInput::label),
                check.columns().checked().map(Column::name),
                check.columns().context().stream().map(Sides::source).toList(),
                decisions.reference(),
                check.data().rows(),
                values,
                approvals.all(),
                spec.policy(),
                new Coverage(
                        Stream.concat(
                                        data.leftOut(whole.data()).stream(),
                                        inputs.target().leftOut(spec.rows()).stream())
                                .toList(),
                        rules),
                warnings);
    }
}
