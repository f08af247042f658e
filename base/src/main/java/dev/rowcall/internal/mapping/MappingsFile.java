package dev.rowcall.internal.mapping;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Visibility;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Mappings as a table that people edit. A plain one has the columns {@code value} and {@code match}, and all its rows are
 * approved. In one that Rowcall proposed, a row counts only once somebody has ticked {@code approved} or changed its match.
 *
 * @param names of its columns
 * @param rows with empty text for an empty cell
 */
public record MappingsFile(String label, List<String> names, List<List<String>> rows) {
    public static final String VALUE = "value";
    public static final String MATCH = "match";
    public static final String APPROVED = "approved";
    public static final String PROPOSED = "proposed";
    public static final String REFERENCE = "reference";
    public static final String VERSION_COLUMN = "rowcall_format";
    public static final String VERSION = "1";
    public static final String CONTEXT_PREFIX = "context_";

    /** In a context column: the mapping holds in every context. */
    public static final String ANY = "*";

    private static final Set<String> OWN_COLUMNS = Set.of(VALUE, MATCH, APPROVED, PROPOSED, "rows", "status", "score");
    private static final Set<String> YES = Set.of("yes", "y", "x", "ok", "true", "1");
    private static final Set<String> NO = Set.of("no", "n", "false", "0");

    /** What a spreadsheet may run, or save as something else: =x, 007, 1e5, true, MAR1. */
    private static final Pattern FRAGILE = Pattern.compile(
            "(?is)\\P{L}.*|true|false|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/. ]*\\d.*");

    /** An approved row. Its subject has no context if it holds in all. */
    public record Line(String place, Subject subject, String match) {}

    /** The approved rows of a file, and how many proposals nobody has looked at. */
    public record Contents(List<Line> lines, int unreviewed) {}

    /**
     * Whose rows are meant, where one file serves several checks.
     *
     * @param context each column's name in the data, and in the reference
     * @param shared whether rows for other contexts are to be expected
     */
    public record Reader(String reference, List<Sides<String>> context, boolean shared) {}

    public static MappingsFile empty(String label) {
        return new MappingsFile(label, List.of(VALUE, MATCH, APPROVED, VERSION_COLUMN), List.of());
    }

    /** From a place that holds one table. The option is the one that named it. */
    public static MappingsFile read(Source source, String option, Cancellation cancellation) {
        String label = source.origin().label();
        if (source.tables().size() != 1) {
            throw Problem.usage(option + " needs a file that holds one table, and " + label + " holds "
                    + source.tables().size());
        }
        Table table = source.describe(source.tables().get(0));
        List<List<String>> rows = new ArrayList<>();
        MappingsFile file = new MappingsFile(label, table.columnNames(), rows);
        List.of(VALUE, MATCH).forEach(name -> file.require(name, "It needs the columns value and match"));
        if (file.position(VERSION_COLUMN) >= 0) {
            file.require(APPROVED, "To approve every row, keep that column and fill it with yes");
        }
        Scan scan = Scan.of(table, table.columns());
        try (Snapshot snapshot = source.snapshot(scan, Visibility.EVERYTHING);
                Cancellation.Hook unused = cancellation.onCancel(snapshot::abort)) {
            snapshot.read(
                    scan,
                    RowBuilder.unpacking(row -> rows.add(row.stream()
                            .map(cell -> cell.isNull() ? "" : cell.text())
                            .toList())));
        }
        return file;
    }

    private void require(String column, String advice) {
        if (position(column) < 0) {
            throw Problem.usage("The mappings file " + label + " has no column " + column + ". It has: "
                    + Names.list(names) + ". " + advice);
        }
    }

    /** The rows that nobody has reviewed, and that a check corrected by its own guess. */
    public List<Line> corrections() {
        int statusAt = position("status");
        int approvedAt = position(APPROVED);
        boolean versioned = position(VERSION_COLUMN) >= 0;
        return rows.stream()
                .filter(row -> statusAt >= 0
                        && approvedAt >= 0
                        && row.get(approvedAt).isBlank()
                        && row.get(statusAt).equals("corrected"))
                .map(row -> new Line(
                        label,
                        new Subject(plain(row.get(position(VALUE)), versioned), List.of()),
                        plain(row.get(position(MATCH)), versioned)))
                .toList();
    }

    /** The values of the rows that somebody has ticked or changed since Rowcall proposed them. */
    public List<String> reviewedValues() {
        if (Stream.of(VERSION_COLUMN, PROPOSED, "status").anyMatch(name -> position(name) < 0)) {
            return List.of();
        }
        return rows.stream()
                .filter(row -> !plain(row.get(position(MATCH)), true).equals(plain(row.get(position(PROPOSED)), true))
                        || (!row.get(position(APPROVED)).isBlank()
                                && !Set.of("approved", "left").contains(row.get(position("status")))))
                .map(row -> plain(row.get(position(VALUE)), true))
                .toList();
    }

    /** Those that its rows say that they are for. */
    public List<String> references() {
        int at = position(VERSION_COLUMN) >= 0 ? position(REFERENCE) : -1;
        return at < 0
                ? List.of()
                : rows.stream()
                        .map(row -> plain(row.get(at), true))
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList();
    }

    public static String protect(String text) {
        return FRAGILE.matcher(text).matches() ? "'" + text : text;
    }

    /** Without a byte-order mark, Excel reads the file in the machine's code page. */
    public void write(Writer text, boolean markIfNeeded) throws IOException {
        text.write(
                !markIfNeeded
                                || Stream.concat(Stream.of(names), rows.stream())
                                        .flatMap(List::stream)
                                        .allMatch(StringUtils::isAsciiPrintable)
                        ? ""
                        : "\uFEFF");
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .build(text);
        csv.writeRecord(names);
        rows.forEach(csv::writeRecord);
    }

    /** Or -1. */
    public int position(String name) {
        return Names.find(name, names, Function.identity()).stream()
                .findFirst()
                .map(names::indexOf)
                .orElse(-1);
    }

    /** Or -1. */
    public int position(Sides<String> context) {
        return Stream.of(CONTEXT_PREFIX + context.target(), CONTEXT_PREFIX + context.source(), context.source())
                .filter(name -> !OWN_COLUMNS.contains(name.toLowerCase(Locale.ROOT)))
                .map(this::position)
                .filter(at -> at >= 0)
                .findFirst()
                .orElse(-1);
    }

    public Contents contents(Reader reader) {
        Function<List<String>, Optional<Subject>> subjects = subjects(reader);
        int matchAt = position(MATCH);
        int approvedAt = position(APPROVED);
        int proposedAt = position(PROPOSED);
        int versionAt = position(VERSION_COLUMN);
        List<Line> lines = new ArrayList<>();
        int meant = 0;
        for (int number = 1; number <= rows.size(); number++) {
            List<String> row = rows.get(number - 1);
            String place = "Row " + number + " below the header of " + label;
            if (versionAt >= 0
                    && !Set.of("", VERSION).contains(row.get(versionAt).strip())) {
                throw Problem.unsupported(label + " has a " + VERSION_COLUMN + " other than " + VERSION
                        + ". It may need a later Rowcall");
            }
            Optional<Subject> subject = subjects.apply(row);
            if (subject.isPresent()) {
                meant++;
                String match = plain(row.get(matchAt), versionAt >= 0);
                boolean edited = proposedAt >= 0 && !match.equals(plain(row.get(proposedAt), versionAt >= 0));
                decision(approvedAt < 0 ? "yes" : row.get(approvedAt), match, edited, place)
                        .ifPresent(decided -> lines.add(new Line(place, subject.get(), decided)));
            }
        }
        return new Contents(lines, meant - lines.size());
    }

    private static String plain(String cell, boolean versioned) {
        return versioned && cell.startsWith("'") ? cell.substring(1) : cell;
    }

    /** What each row is about, if it is for this reader. */
    public Function<List<String>, Optional<Subject>> subjects(Reader reader) {
        boolean versioned = position(VERSION_COLUMN) >= 0;
        int valueAt = position(VALUE);
        int referenceAt = versioned ? position(REFERENCE) : -1;
        List<Integer> own = reader.context.stream()
                .map(this::position)
                .filter(at -> at >= 0)
                .toList();
        List<Integer> stray = IntStream.range(0, names.size())
                .filter(at -> names.get(at).startsWith(CONTEXT_PREFIX) && !own.contains(at))
                .boxed()
                .toList();
        boolean partial = own.size() < reader.context.size();
        if (!reader.shared && referenceAt < 0 && (!stray.isEmpty() || (partial && !own.isEmpty()))) {
            throw Problem.data("The context columns of " + label + " are not those of --context, which names "
                    + Names.list(reader.context.stream().map(Sides::source).toList())
                    + ". Give the same --context as when it was written");
        }
        return row -> {
            long open = own.stream().filter(at -> row.get(at).equals(ANY)).count();
            boolean anyContext = open == own.size();
            boolean others = stray.stream().anyMatch(at -> !Set.of(ANY, "").contains(row.get(at)))
                    || (!anyContext && (partial || (reader.shared && open > 0)))
                    || (referenceAt >= 0
                            && !Set.of("").contains(row.get(referenceAt))
                            && !plain(row.get(referenceAt), true).equals(reader.reference));
            String value = plain(row.get(valueAt), versioned);
            return others
                    ? Optional.empty()
                    : Optional.of(new Subject(
                            value.isBlank() ? "" : value,
                            anyContext
                                    ? List.of()
                                    : own.stream()
                                            .map(at -> plain(row.get(at), versioned))
                                            .toList()));
        };
    }

    /** "No" refuses the match, so that the same guess is not made again. */
    private static Optional<String> decision(String approved, String match, boolean edited, String place) {
        String answer = approved.strip().toLowerCase(Locale.ROOT);
        if (answer.isEmpty()) {
            return edited ? Optional.of(match) : Optional.empty();
        }
        if (!YES.contains(answer) && !NO.contains(answer)) {
            throw Problem.data(place + " needs yes, no or nothing in its column " + APPROVED);
        }
        if (NO.contains(answer) && edited && !match.isBlank()) {
            throw Problem.data(
                    place + " has a new match, yet says no in " + APPROVED + ". Say yes, or empty the match");
        }
        return Optional.of(YES.contains(answer) ? match : "");
    }
}
