package dev.rowcall.internal.source.file.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.LineScan;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.source.file.text.Limits;
import dev.rowcall.internal.source.file.text.TextColumn;
import dev.rowcall.internal.source.file.text.TextFormat;
import dev.rowcall.internal.source.file.text.TextInput;
import dev.rowcall.internal.source.file.text.TextTable;
import dev.rowcall.internal.value.Medium;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A CSV file, or one with another separator. */
public final class DelimitedFile implements TextTable {
    private static final Pattern LINE_NUMBER = Pattern.compile("(?<=(?:in|at) line )\\d+");

    private final TextInput input;
    private final TextFormat format;
    private final Layout layout;
    private final List<Column> columns;

    public DelimitedFile(TextInput input) {
        this.input = input;
        this.format = input.format();
        this.layout = new LayoutFinder(input).find();
        this.columns = findColumns();
    }

    /** A column with no name is left out if it is empty in every row. */
    private List<Column> findColumns() {
        List<String> names = layout.header().names();
        int[] unnamed = IntStream.range(0, layout.width())
                .filter(position -> !format.noHeader()
                        && (position >= names.size() || names.get(position).isEmpty()))
                .toArray();
        BitSet empty = new BitSet();
        Arrays.stream(unnamed).forEach(empty::set);
        if (unnamed.length > 0) {
            read(unnamed, rows -> !empty.isEmpty(), RowBuilder.unpacking(values -> {
                format.cancellation().check();
                IntStream.range(0, unnamed.length)
                        .filter(i ->
                                !values.get(i).isNull() && !values.get(i).text().isBlank())
                        .forEach(i -> empty.clear(unnamed[i]));
            }));
        }
        return layout.header()
                .columns(IntStream.range(0, layout.width()).filter(position -> !empty.get(position)), Medium.DELIMITED);
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public Table.Size size() {
        long bytes = input.textBytes();
        return new Table.Size(bytes / layout.bytesPerRow(), bytes);
    }

    @Override
    public List<String> notes() {
        return layout.header().notes();
    }

    @Override
    public void read(List<Column> wanted, LongPredicate more, RowBuilder out) {
        read(TextColumn.positions(wanted), more, out);
    }

    private void read(int[] positions, LongPredicate more, RowBuilder out) {
        try (BufferedReader text = input.open()) {
            for (int line = 0; line < layout.linesAbove(); line++) {
                text.readLine();
            }
            Iterator<RecordBuffer> records = Split.parser(layout.delimiter(), format)
                    .build(new RecordBuffer(format.nulls()), SpacedQuotes.of(text, layout.delimiter(), format.quote()))
                    .iterator();
            for (long rows = 0; more.test(rows) && records.hasNext(); ) {
                RecordBuffer record = records.next();
                if (!record.isBlank(layout.width())) {
                    if (record.fields() != layout.width()) {
                        throw wrongWidth(record, records);
                    }
                    record.write(positions, out);
                    rows++;
                }
            }
        } catch (IOException e) {
            throw input.failure(e);
        } catch (UncheckedIOException e) {
            throw input.failure(requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            throw malformed(e);
        }
    }

    private Problem wrongWidth(RecordBuffer record, Iterator<RecordBuffer> rest) {
        String fault = input.file() + " line " + (record.line() + layout.linesAbove()) + " has "
                + (record.fields() > Limits.COLUMNS ? "too many fields" : Words.count(record.fields(), "field"))
                + " where " + layout.width() + (layout.width() == 1 ? " is" : " are") + " expected. ";
        if (record.fields() < layout.width() && isAtEnd(rest)) {
            return new Problem(
                    fault
                            + "It is the last line: remove it if it is a footer or a totals row, or else the file is cut short");
        }
        return new Problem(fault + "Mend that line, or check " + format.flag(DiffOptions.DELIMITER) + " and "
                + format.flag(DiffOptions.SKIP_ROWS));
    }

    private static boolean isAtEnd(Iterator<RecordBuffer> records) {
        try {
            return !records.hasNext();
        } catch (CsvParseException laterFault) {
            return false;
        }
    }

    /** The parser gives the line only in its message. */
    private Problem malformed(CsvParseException cause) {
        Matcher number = LINE_NUMBER.matcher(String.valueOf(cause.getMessage()));
        long line = (number.find() ? Long.parseLong(number.group()) : 1) + layout.linesAbove();
        return new Problem(
                input.file() + " line " + line + " has a quote that is not closed or not doubled, or more than "
                        + Words.number(Limits.FIELD_CHARS) + " characters. If quotes are plain text in this file, give "
                        + format.flag(DiffOptions.QUOTE) + " none",
                cause);
    }

    @Override
    public Optional<LineScan> lines(List<Column> wanted) {
        boolean ordinary = layout.delimiter().matches("[\\p{ASCII}&&[^\"\r\n]]")
                && layout.width() > 1
                && layout.linesAbove() > 0
                && format.quote() == '"'
                && format.nulls().isEmpty()
                && !input.compressed()
                && input.charset().equals(UTF_8);
        if (!ordinary) {
            return Optional.empty();
        }
        return Optional.of(new LineScan(
                input.file().path(),
                layout.linesAbove(),
                (byte) layout.delimiter().charAt(0),
                layout.width(),
                Arrays.stream(TextColumn.positions(wanted)).boxed().toList()));
    }
}
