package dev.rowcall.internal.source.file;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.value.NumberSpelling;
import dev.rowcall.internal.value.Rule;
import dev.rowcall.internal.value.Value;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * Finds a delimited file's separator and header from its first lines. Every later line is held to what is found here,
 * so a wrong guess ends in an error and not in a misreading.
 */
final class LayoutFinder {
    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?(?:\r\n|\r|\n)");
    private static final int SAMPLE_CHARS = 1 << 20;
    private static final int SAMPLE_RECORDS = 200;
    private static final int MOST_TITLE_LINES = 20;

    private final TextInput input;
    private final TextFormat format;

    LayoutFinder(TextInput input) {
        this.input = input;
        this.format = input.format();
    }

    /** A line that is not blank, numbered from 1 within the sample. */
    private record Line(int number, List<String> fields) {
        int filled() {
            return (int) fields.stream().filter(field -> !field.isBlank()).count();
        }
    }

    private record Split(String delimiter, List<Line> lines) {
        /** The commonest number of fields; of two as common, the one seen later, since titles come first. */
        int width() {
            Map<Integer, Integer> counts = new HashMap<>();
            int commonest = 0;
            for (Line line : lines) {
                if (counts.merge(line.fields().size(), 1, Integer::sum) >= counts.getOrDefault(commonest, 0)) {
                    commonest = line.fields().size();
                }
            }
            return commonest;
        }

        double regularity() {
            int width = width();
            return width < 2
                    ? 0
                    : (double) lines.stream()
                                    .filter(line -> line.fields().size() == width)
                                    .count()
                            / lines.size();
        }

        boolean splitsFirstLine() {
            return !lines.isEmpty() && lines.get(0).fields().size() > 1;
        }
    }

    Layout find() {
        int skipped = format.skipRows().orElse(0);
        String sample = sample(skipped);
        Optional<String> delimiter = format.delimiter();
        Matcher announced = SEPARATOR_LINE.matcher(sample);
        if (announced.lookingAt()) {
            delimiter = delimiter.or(() -> Optional.of(announced.group(1)));
            sample = sample.substring(announced.end());
            skipped++;
        }
        String text = sample;
        Split split = delimiter.map(given -> split(text, given)).orElseGet(() -> withPadding(text, bestSplit(text)));
        if (split.lines().isEmpty() && text.contains("\"")) {
            throw new Problem(input.file() + " has a stray quote in its first line. If that is a title, give "
                    + format.flag(DiffOptions.SKIP_ROWS));
        }
        if (split.lines().isEmpty()) {
            throw new Problem(
                    input.file() + " is empty: it has no header line. The export that wrote it may have failed");
        }
        int header = format.skipRows().isPresent() || format.noHeader() ? 0 : titleLines(split.lines());
        Line first = split.lines().get(header);
        List<Line> rows = split.lines().subList(header + 1, split.lines().size());
        List<String> names = format.noHeader()
                ? Collections.nCopies(first.fields().size(), "")
                : names(first, new Split(split.delimiter(), rows));
        int headerLines = format.noHeader()
                ? 0
                : (int) (String.join("", first.fields()) + " ").lines().count();
        List<String> notes = header == 0
                ? List.of()
                : List.of("skipped " + Words.count(header, "title line") + " above the header of " + input.file() + "; "
                        + format.flag(DiffOptions.SKIP_ROWS) + " sets how many lines to skip");
        int bytesPerRow = (int) Math.max(
                1,
                text.length() / Math.max(1, text.chars().filter(c -> c == '\n').count()));
        return new Layout(split.delimiter(), skipped + first.number() - 1 + headerLines, names, bytesPerRow, notes);
    }

    private String sample(int skipped) {
        try (BufferedReader reader = input.open()) {
            for (int line = 0; line < skipped; line++) {
                reader.readLine();
            }
            char[] chars = new char[SAMPLE_CHARS];
            String sample = new String(chars, 0, IOUtils.read(reader, chars));
            if (sample.lines().findFirst().orElse("").contains("\0")) {
                throw new Problem(input.file() + " does not look like text. If it is UTF-16, give "
                        + format.flag(DiffOptions.ENCODING) + " utf-16le");
            }
            return sample.length() < SAMPLE_CHARS || !sample.contains("\n")
                    ? sample
                    : sample.substring(0, sample.lastIndexOf('\n'));
        } catch (IOException e) {
            throw input.failure(e);
        }
    }

    /** The separator that gives most lines the same number of fields. One that only some rows hold is just text. */
    private Split bestSplit(String sample) {
        List<Split> splits =
                DELIMITERS.stream().map(delimiter -> split(sample, delimiter)).toList();
        return splits.stream()
                .filter(split -> split.splitsFirstLine() || (split.regularity() > 0.5 && titleLines(split.lines()) > 0))
                .max(Comparator.comparing(Split::regularity).thenComparing(Split::width))
                .orElseGet(() -> splits.stream()
                        .filter(split -> !split.lines().isEmpty())
                        .findFirst()
                        .orElse(splits.get(0)));
    }

    /** Takes a space as part of the separator if one follows every separator, the header's included. */
    private static Split withPadding(String sample, Split split) {
        if (!split.splitsFirstLine() || !split.lines().get(0).fields().get(1).startsWith(" ")) {
            return split;
        }
        Split padded = split(sample, split.delimiter() + " ");
        int headerWidth = split.lines().get(0).fields().size();
        return padded.width() == headerWidth && padded.regularity() >= split.regularity() ? padded : split;
    }

    private static Split split(String sample, String delimiter) {
        List<Line> lines = new ArrayList<>();
        CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(delimiter)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(sample);
        try {
            for (Iterator<CsvRecord> records = reader.iterator();
                    records.hasNext() && lines.size() < SAMPLE_RECORDS; ) {
                CsvRecord record = records.next();
                Line line = new Line((int) record.getStartingLineNumber(), record.getFields());
                if (line.filled() > 0) {
                    lines.add(line);
                }
            }
        } catch (CsvParseException ignored) {
            // The lines so far have to do. If this is the separator, reading the rows reports the fault with its line.
        }
        return new Split(delimiter, lines);
    }

    /** Titles are lines with few fields, above a line that names every column in use. */
    private static int titleLines(List<Line> lines) {
        int used = lines.stream().mapToInt(Line::filled).max().orElse(0);
        for (int at = 1; at < Math.min(lines.size(), MOST_TITLE_LINES + 1); at++) {
            Line above = lines.get(at - 1);
            Line line = lines.get(at);
            boolean setOff = line.number() > above.number() + 1;
            boolean sparse = above.filled() == 1 || above.filled() * 2 <= used || (setOff && above.filled() < used);
            if (used < 2 || !sparse || above.fields().get(0).isBlank()) {
                return 0;
            }
            if (line.filled() == used) {
                return looksLikeHeader(line) ? at : 0;
            }
        }
        return 0;
    }

    private static boolean looksLikeHeader(Line line) {
        List<String> names = line.fields().stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        return Set.copyOf(names).size() == names.size() && NumberSpelling.PLAIN.read(names.get(0)) == null;
    }

    /** A trailing separator may end the header, the rows, or both. */
    private List<String> names(Line header, Split rows) {
        List<String> names = new ArrayList<>(header.fields().stream()
                .map(name -> Rule.TRIM.apply(new Value.Text(name)).text())
                .toList());
        int width = rows.width();
        while (width > 0 && names.size() > width && names.get(names.size() - 1).isEmpty()) {
            names.remove(names.size() - 1);
        }
        if (width == names.size() + 1
                && rows.lines().stream()
                        .allMatch(line -> line.fields().size() == width
                                && line.fields().get(width - 1).isEmpty())) {
            names.add("");
        }
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!name.isEmpty() && !seen.add(name)) {
                throw new Problem(input.file() + " has two columns named " + name + ". Rename one, or give "
                        + format.flag(DiffOptions.NO_HEADER) + " if the first line is data");
            }
        }
        return names;
    }
}
