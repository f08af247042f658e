package dev.rowcall.internal.source.file.text;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.value.DateSpelling;
import dev.rowcall.internal.value.Medium;
import dev.rowcall.internal.value.NumberSpelling;
import dev.rowcall.internal.value.Rule;
import dev.rowcall.internal.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The header of a delimited file or a sheet, found among its first lines that are not blank.
 *
 * @param titles how many of those lines lie above it
 */
public record Header(String file, TextFormat format, List<Line> lines, int titles) {
    /** How many lines are enough to find it. */
    public static final int SAMPLE_LINES = 200;

    private static final int MOST_TITLE_LINES = 20;

    public static Header find(String file, TextFormat format, List<Line> lines) {
        return new Header(
                file, format, lines, format.skipRows().isPresent() || format.noHeader() ? 0 : titleLines(lines));
    }

    /** Titles are lines with few fields, above a line that looks like names. */
    public static int titleLines(List<Line> lines) {
        int used = lines.stream().mapToInt(Line::filled).max().orElse(0);
        int margin = lines.stream().mapToInt(Line::firstFilled).min().orElse(0);
        boolean allSpaced = lines.stream().allMatch(line -> line.filled() < 2 || line.isSpaced());
        for (int at = 0; used > 1 && at < Math.min(lines.size(), MOST_TITLE_LINES + 1); at++) {
            Line line = lines.get(at);
            Line next = lines.get(Math.min(at + 1, lines.size() - 1));
            boolean setOff = next.number() > line.number() + 1;
            boolean sentence = setOff && !allSpaced && line.isSpaced();
            // A header may leave its first column unnamed, as for an index; a title may be centred.
            boolean title = line.firstFilled() > margin
                    ? line.filled() == 1 && used > 2
                    : line.filled() * 2 <= used || line.filled() == 1 || (setOff && line.filled() < used) || sentence;
            if (!title) {
                return line.filled() >= used - 1 && looksLikeNames(line) && !looksLikeRow(at, lines) ? at : 0;
            }
        }
        return 0;
    }

    private static boolean looksLikeNames(Line line) {
        List<String> names = line.fields().stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        return Set.copyOf(names).size() == names.size() && !isValue(names.get(0));
    }

    /** Under a header that names only some columns, the first row may start with a word and still hold values. */
    private static boolean looksLikeRow(int at, List<Line> lines) {
        return at == 1
                && lines.get(0).filled() > 1
                && lines.get(1).number() == lines.get(0).number() + 1
                && lines.get(1).fields().stream().anyMatch(Header::isValue);
    }

    private static boolean isValue(String field) {
        return Stream.of(NumberSpelling.POINT, NumberSpelling.COMMA, DateSpelling.DAY_FIRST, DateSpelling.MONTH_FIRST)
                .anyMatch(spelling -> spelling.read(field) != null);
    }

    /** The header's line, or the first row where there is none. */
    public Line line() {
        return lines.get(titles);
    }

    /** The lines after {@link #line}. */
    public List<Line> below() {
        return lines.subList(titles + 1, lines.size());
    }

    /** One for each field of the header's line; empty where it gives none. */
    public List<String> names() {
        Set<String> seen = new HashSet<>();
        List<String> names = line().fields().stream()
                .map(name -> format.noHeader()
                        ? ""
                        : Rule.TRIM.apply(new Value.Text(name)).text())
                .toList();
        for (String name : names) {
            if (!name.isEmpty() && !seen.add(name)) {
                throw new Problem(file + " has two columns named " + name + ". Rename one, or give "
                        + format.flag(DiffOptions.NO_HEADER) + " if the first line is data");
            }
        }
        return names;
    }

    /** The columns at these positions. One with no name is called after its position. */
    public List<Column> columns(IntStream positions, Medium medium) {
        List<String> names = names();
        boolean wordsFirst = !format.noHeader()
                && below().size() > 1
                && below().get(0).fields().stream().noneMatch(Header::isValue);
        return positions
                .mapToObj(position -> new TextColumn(position, file, medium, wordsFirst && hasCaption(position))
                        .named(name(names, position))
                        .with(Column.Trait.UNNAMED, format.noHeader()))
                .toList();
    }

    private static String name(List<String> names, int position) {
        if (position < names.size() && !names.get(position).isEmpty()) {
            return names.get(position);
        }
        String name = "column" + (position + 1);
        return names.contains(name) ? name + " (unnamed)" : name;
    }

    private boolean hasCaption(int position) {
        return !below().get(0).field(position).isEmpty()
                && below().stream().skip(1).limit(MOST_TITLE_LINES).allMatch(row -> isValue(row.field(position)));
    }

    public List<String> notes() {
        return titles == 0
                ? List.of()
                : List.of("skipped " + Words.count(titles, "title line") + " above the header of " + file + "; "
                        + format.flag(DiffOptions.SKIP_ROWS) + " sets how many lines to skip");
    }
}
