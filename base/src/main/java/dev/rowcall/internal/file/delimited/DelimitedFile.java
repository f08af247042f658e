package dev.rowcall.internal.file.delimited;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Relay;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.file.text.Limits;
import dev.rowcall.internal.file.text.TextColumn;
import dev.rowcall.internal.file.text.TextFormat;
import dev.rowcall.internal.file.text.TextInput;
import dev.rowcall.internal.file.text.TextLine;
import dev.rowcall.internal.file.text.TextTable;
import dev.rowcall.internal.file.text.TotalsRow;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.FileEditor;
import dev.rowcall.internal.source.GaveUp;
import dev.rowcall.internal.source.LineScan;
import dev.rowcall.internal.source.RowEdits;
import dev.rowcall.internal.source.lines.LineRows;
import dev.rowcall.internal.value.Medium;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A CSV file, or one with another separator. */
public final class DelimitedFile implements TextTable {
    private static final Pattern LINE_NUMBER = Pattern.compile("(?<=(?:in|at) line )\\d+");

    private final TextInput input;
    private final TextFormat format;
    private final DelimitedLayout layout;
    private final List<Column> columns;

    private final Optional<Footer> footer;
    private final List<TextLine> headerLines;
    private final AtomicLong repeatedHeaders = new AtomicLong();

    private DelimitedFile(TextInput input) {
        this.input = input;
        this.format = input.format();
        this.footer = format.skipFooter().filter(lines -> lines > 0).map(lines -> Footer.find(input, lines));
        this.layout = new LayoutFinder(input, footer).find();
        this.headerLines = layout.header().repeatable();
        this.columns = findColumns();
    }

    public static TextTable of(TextInput input) {
        DelimitedFile file = new DelimitedFile(input);
        return TotalsRow.setAside(file, file.lastLine(), input.file().label(), input.format());
    }

    private List<String> lastLine() {
        return input.tail()
                .lines()
                .filter(line -> !line.replace(layout.delimiter(), "").isBlank())
                .reduce((earlier, later) -> later)
                .flatMap(line -> FieldSplit.of(line, layout.delimiter(), format).lines().stream()
                        .findFirst())
                .map(TextLine::fields)
                .orElse(List.of());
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
    public List<String> leftOut() {
        Stream<String> skipped = footer.stream()
                .map(found -> "the last " + Words.count(format.skipFooter().orElseThrow(), "line") + " of "
                        + input.file() + ", from '" + found.firstLine() + "' on");
        return Stream.concat(layout.header().leftOut(repeatedHeaders.get()).stream(), skipped)
                .toList();
    }

    @Override
    public void read(List<Column> wanted, LongPredicate more, RowBuilder out) {
        long[] given = {0};
        try {
            new LineRows(lines(wanted).orElseThrow(GaveUp::new), format.cancellation())
                    .read(
                            rows -> {
                                given[0] = rows;
                                return more.test(rows);
                            },
                            out);
        } catch (GaveUp unusual) {
            read(TextColumn.positions(wanted), given[0], more, out, (record, repeatsHeader) -> {});
        }
    }

    @Override
    public Optional<FileEditor> editor() {
        return Optional.of((edits, to, compressed) -> {
            try (BufferedReader text = input.open();
                    Writer out = input.createLike(to, compressed);
                    Relay relay = new Relay()) {
                RecordCopier copier =
                        new RecordCopier(text, out, layout, format, TextColumn.positions(edits.replaced()));
                if (!format.noHeader()) {
                    copier.edit((long) layout.skipped() + layout.header().line().number(), edits.header());
                    layout.header()
                            .units()
                            .ifPresent(units -> copier.edit((long) layout.skipped() + units.number(), edits.blank()));
                }
                BiConsumer<Long, RowEdits.Edit> later = (at, edit) -> {
                    if (!edit.isNone()) {
                        relay.add(() -> copier.edit(at, edit));
                    }
                };
                long[] line = {0};
                read(
                        TextColumn.positions(edits.read()),
                        0,
                        rows -> true,
                        RowBuilder.unpacking(
                                cells -> later.accept(line[0], edits.editor().apply(cells))),
                        (record, repeatsHeader) -> {
                            format.cancellation().check();
                            line[0] = record.line() + layout.linesAbove();
                            if (repeatsHeader) {
                                later.accept(
                                        line[0],
                                        record.toLine().repeats(layout.header().line())
                                                ? edits.header()
                                                : edits.blank());
                            }
                        });
                relay.finish();
                copier.finish();
                return copier.warnings();
            } catch (CharacterCodingException e) {
                throw input.cannotHold(e);
            } catch (RecordCopier.Failure e) {
                if (e.getCause() instanceof CharacterCodingException unwritable) {
                    throw input.cannotHold(unwritable);
                }
                throw (IOException) requireNonNull(e.getCause());
            }
        });
    }

    /** Is shown each record before its values are given. */
    private interface Witness {
        void meet(RecordBuffer record, boolean repeatsHeader);
    }

    private void read(int[] positions, LongPredicate more, RowBuilder out) {
        read(positions, 0, more, out, (record, repeatsHeader) -> {});
    }

    /** The first rows may have been given already. */
    private void read(int[] positions, long given, LongPredicate more, RowBuilder out, Witness witness) {
        int[] telltales = headerLines.stream().mapToInt(TextLine::lastFilled).toArray();
        char[][] telltaleTexts = headerLines.stream()
                .map(line -> line.fields().get(line.lastFilled()).toCharArray())
                .toArray(char[][]::new);
        long repeats = 0;
        try (BufferedReader text = Footer.open(input, footer)) {
            for (int line = 0; line < layout.linesAbove(); line++) {
                text.readLine();
            }
            Iterator<RecordBuffer> records = FieldSplit.parser(layout.delimiter(), format)
                    .build(
                            new RecordBuffer(format.nulls(), !format.exactText()),
                            SpacedQuotes.of(text, layout.delimiter(), format.quote()))
                    .iterator();
            for (long rows = 0; (rows < given || more.test(rows)) && records.hasNext(); ) {
                RecordBuffer record = records.next();
                boolean header = false;
                for (int i = 0; i < telltales.length; i++) {
                    header |= record.has(telltales[i], telltaleTexts[i])
                            && record.toLine().repeats(headerLines.get(i));
                }
                witness.meet(record, header);
                if (header) {
                    repeatedHeaders.accumulateAndGet(++repeats, Math::max);
                } else if (!record.isBlank(layout.width())) {
                    if (record.fields() != layout.width()) {
                        throw wrongWidth(record, records);
                    }
                    if (rows++ >= given) {
                        record.write(positions, out);
                    }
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
            return Problem.data(fault + "It is the last line. If it is a footer or a totals row, give "
                    + format.flag(DiffOptions.SKIP_FOOTER) + " 1; or else the file is cut short");
        }
        return Problem.data(fault + "Mend that line, or check " + format.flag(DiffOptions.DELIMITER) + ", "
                + format.flag(DiffOptions.SKIP_ROWS) + " and " + format.flag(DiffOptions.SKIP_FOOTER));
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
        return Problem.data(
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
                && footer.isEmpty()
                && headerLines.size() < 2
                && format.quote() == '"'
                && format.nulls().isEmpty()
                && !input.compressed()
                && Files.isRegularFile(input.file().path())
                && input.charset().name().matches("UTF-8|windows-125\\d|ISO-8859-\\d+");
        if (!ordinary) {
            return Optional.empty();
        }
        return Optional.of(new LineScan(
                input.file().path(),
                input.charset(),
                !format.exactText(),
                layout.linesAbove(),
                (byte) layout.delimiter().charAt(0),
                layout.width(),
                layout.header().line().fields(),
                Arrays.stream(TextColumn.positions(wanted)).boxed().toList()));
    }
}
