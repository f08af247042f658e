package dev.rowcall.internal.web;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.jobs.Draft;
import dev.rowcall.internal.option.Arity;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.project.definition.Keys;
import dev.rowcall.internal.result.SummaryJson;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The fields of the form that sets up a comparison, and the draft that they stand for.
 *
 * @param rest all that is not in the rows
 * @param editing the edition of the job that it replaces, or empty
 * @param laidOutFor the places whose tables the rows are
 */
public record SetupForm(Draft rest, String editing, Shape shape, String laidOutFor, List<TableRow> rows) {
    public static final List<Option> ROWS = List.of(
            DiffOptions.WHERE, DiffOptions.TIME_COLUMN, DiffOptions.SINCE, DiffOptions.UNTIL, DiffOptions.LATEST);
    public static final List<Option> QUERIES =
            List.of(DiffOptions.QUERY.on(Side.SOURCE), DiffOptions.QUERY.on(Side.TARGET));
    public static final List<Option> RULES = List.of(
            DiffOptions.TOLERANCE,
            DiffOptions.RULE,
            DiffOptions.TIME_PRECISION,
            DiffOptions.TIME_ZONE,
            DiffOptions.ALLOW,
            DiffOptions.RECHECK_AFTER,
            DiffOptions.HALT_AFTER);
    public static final List<Option> FLAGS = List.of(
            DiffOptions.IGNORE_CASE,
            DiffOptions.TRIM,
            DiffOptions.EMPTY_AS_NULL,
            DiffOptions.IGNORE_LINE_ENDS,
            DiffOptions.IGNORE_UNICODE_FORM,
            DiffOptions.KEEP_EQUAL,
            DiffOptions.STRUCTURE,
            DiffOptions.STRUCTURE_ONLY);
    public static final List<Option> RECONCILING = List.of(DiffOptions.SUM, DiffOptions.PAIR_BY);
    public static final List<Option> FILES =
            List.of(DiffOptions.DELIMITER, DiffOptions.ENCODING, DiffOptions.DECIMAL, DiffOptions.DATE_FORMAT);
    static final String EVERY_TABLE = "*";
    private static final List<Option> SHOWN = Stream.of(
                    ROWS, QUERIES, RULES, FLAGS, RECONCILING, FILES, List.of(DiffOptions.METHOD))
            .flatMap(List::stream)
            .toList();

    /** What the two places are. Until they have been read, what was saved about their tables stays as it is. */
    public enum Shape {
        UNKNOWN,
        LISTS,
        /** One of them is a file or a query, so there is one pair. */
        SINGLE
    }

    static SetupForm of(Draft draft, String editing) {
        return new SetupForm(draft, editing, Shape.UNKNOWN, places(draft), List.of());
    }

    static SetupForm read(Parameters form) {
        Draft kept = kept(form, "kept");
        Map<String, List<String>> options = new LinkedHashMap<>(kept.options());
        for (Option option : SHOWN) {
            form.text("o." + option.name())
                    .ifPresent(text -> options.put(
                            option.name(),
                            option.arity() == Arity.MANY
                                    ? List.of(text.strip().split("\\s*;\\s*"))
                                    : List.of(text.replace("\r\n", "\n"))));
        }
        return new SetupForm(
                new Draft(
                        form.text("name").orElse(""),
                        form.text("source").orElse(""),
                        form.text("target").orElse(""),
                        form.text("schedule").orElse(""),
                        options,
                        kept.tables()),
                form.text("editing").orElse(""),
                Labels.parse(Shape.class, "shape", form.text("shape").orElse("unknown")),
                form.text("laidOutFor").orElse(""),
                IntStream.iterate(0, row -> form.given().containsKey("t" + row), row -> row + 1)
                        .mapToObj(row -> TableRow.read(form, "t" + row))
                        .toList());
    }

    static Draft kept(Parameters form, String field) {
        return form.text(field)
                .map(json -> SummaryJson.parse(json, Draft.class))
                .orElse(Draft.EMPTY);
    }

    static String places(Draft draft) {
        return draft.source() + " / " + draft.target();
    }

    /** What it has no field for. */
    public String keptAsJson() {
        Map<String, List<String>> options = new LinkedHashMap<>(rest.options());
        SHOWN.forEach(option -> options.remove(option.name()));
        return SummaryJson.compact(Draft.EMPTY.with(options, rest.tables()));
    }

    boolean hasPlaces() {
        return !rest.places().either(String::isEmpty);
    }

    /** Every table of the two sides, with only the user's changes. */
    Draft draft() {
        Map<String, List<String>> options = new LinkedHashMap<>(rest.options());
        List<Map<String, List<String>>> entries = Stream.concat(
                        rows.stream()
                                .filter(row -> row.included() && row.isChanged())
                                .map(row -> row.entry(shape == Shape.SINGLE)),
                        rest.tables().stream())
                .toList();
        if (shape == Shape.LISTS) {
            options.put(DiffOptions.TABLE.name(), entries.isEmpty() ? List.of() : List.of(EVERY_TABLE));
            options.put(
                    DiffOptions.EXCLUDE_TABLE.name(),
                    Stream.concat(
                                    options.getOrDefault(DiffOptions.EXCLUDE_TABLE.name(), List.of()).stream(),
                                    rows.stream().filter(row -> !row.included()).map(TableRow::source))
                            .toList());
        }
        return rest.with(options, entries).named(rest.name().isEmpty() ? rest.suggestedName() : rest.name());
    }

    boolean comparesNothing() {
        return !rows.isEmpty()
                && rows.stream().noneMatch(TableRow::included)
                && rest.tables().isEmpty();
    }

    /** With only the options that say what the two places hold, so that a slip in another does not hide them. */
    Draft placesAlone() {
        List<Option> opening = Stream.concat(
                        Keys.TEXT_OPTIONS.stream(), Stream.of(DiffOptions.QUERY, DiffOptions.VISIBLE_ONLY))
                .flatMap(option -> option.forms().stream())
                .toList();
        return new Draft(
                "",
                rest.source(),
                rest.target(),
                "",
                new Options(rest.options(), Path.of("")).only(opening).given(),
                List.of());
    }

    public String value(Option option) {
        return String.join(
                option.arity() == Arity.LIST ? "," : "; ", rest.options().getOrDefault(option.name(), List.of()));
    }

    public boolean givesAny(List<Option> options) {
        return options.stream().anyMatch(option -> !value(option).isEmpty());
    }
}
