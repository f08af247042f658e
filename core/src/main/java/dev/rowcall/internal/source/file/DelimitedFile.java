package dev.rowcall.internal.source.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.value.SpellingHints;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A CSV file, or one with another separator. */
final class DelimitedFile implements TextTable {
    /** Room for the longest field, in characters. */
    private static final int MOST_BUFFER = 64 << 20;

    private static final Pattern LINE_NUMBER = Pattern.compile("(?<=in line )\\d+");

    private final TextInput input;
    private final Layout layout;
    private final List<Column> columns;

    DelimitedFile(Path path, TextFormat format) {
        this.input = new TextInput(path, format);
        this.layout = new LayoutFinder(input).find();
        this.columns = findColumns();
    }

    /** A column with no name is left out if it is empty in every row. */
    private List<Column> findColumns() {
        boolean noHeader = input.format().noHeader();
        List<Column> all = IntStream.range(0, layout.width())
                .mapToObj(position -> {
                    String name = layout.names().get(position);
                    return new Column(
                                    name.isEmpty() ? "column" + (position + 1) : name, "text", new TextColumn(position))
                            .with(Column.Trait.UNNAMED, noHeader);
                })
                .toList();
        List<Column> unnamed = all.stream()
                .filter(column -> !noHeader
                        && layout.names().get(TextColumn.positionOf(column)).isEmpty())
                .toList();
        Set<Column> empty = new HashSet<>(unnamed);
        if (!unnamed.isEmpty()) {
            read(
                    unnamed,
                    rows -> !empty.isEmpty(),
                    RowBuilder.unpacking(values -> IntStream.range(0, values.size())
                            .filter(i -> !values.get(i).isNull())
                            .forEach(i -> empty.remove(unnamed.get(i)))));
        }
        return all.stream().filter(column -> !empty.contains(column)).toList();
    }

    @Override
    public Path path() {
        return input.file();
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public Table.Size size() {
        long bytes = FileStamp.of(path()).size();
        return new Table.Size(bytes / layout.bytesPerRow(), bytes);
    }

    @Override
    public List<String> notes() {
        return layout.notes();
    }

    @Override
    public SpellingHints hints() {
        return input.format().hints();
    }

    @Override
    public void read(List<Column> wanted, LongPredicate more, RowBuilder out) {
        int[] positions = wanted.stream().mapToInt(TextColumn::positionOf).toArray();
        try (BufferedReader text = input.open()) {
            for (int line = 0; line < layout.linesAbove(); line++) {
                text.readLine();
            }
            Iterator<RecordBuffer> records = parser().build(
                            new RecordBuffer(input.format().nulls()), text)
                    .iterator();
            for (long rows = 0; more.test(rows) && records.hasNext(); ) {
                RecordBuffer record = records.next();
                if (!record.isBlank(layout.width())) {
                    checkWidth(record);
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

    private CsvReader.CsvReaderBuilder parser() {
        return CsvReader.builder()
                .fieldSeparator(layout.delimiter())
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .maxBufferSize(MOST_BUFFER);
    }

    private void checkWidth(RecordBuffer record) {
        if (record.fields() != layout.width()) {
            throw new Problem(path() + " line " + (record.line() + layout.linesAbove()) + " has "
                    + Words.count(record.fields(), "field") + " where " + layout.width()
                    + " are expected. Mend that line, or check "
                    + input.format().flag(DiffOptions.DELIMITER) + " and "
                    + input.format().flag(DiffOptions.SKIP_ROWS));
        }
    }

    /** The parser gives the line only in its message. */
    private Problem malformed(CsvParseException cause) {
        Matcher number = LINE_NUMBER.matcher(String.valueOf(cause.getMessage()));
        long line = (number.find() ? Long.parseLong(number.group()) : 1) + layout.linesAbove();
        return new Problem(
                path() + " line " + line + " has a quote that is not closed or not doubled, or a field of more than "
                        + Words.number(MOST_BUFFER) + " characters",
                cause);
    }

    @Override
    public Optional<EmbeddedScan> embed(List<Column> wanted) {
        boolean ordinary = layout.delimiter().length() == 1
                && layout.width() > 1
                && input.format().nulls().isEmpty()
                && input.charset().equals(UTF_8)
                && layout.linesAbove() == 1;
        if (!ordinary) {
            return Optional.empty();
        }
        String relation = "read_csv(" + Embedded.fileArgument(path())
                + ", columns = {line: 'VARCHAR'}, skip = 1, header = false, delim = '', quote = '', escape = '', auto_detect = false, compression = 'none', hive_partitioning = false)";
        int[] positions = wanted.stream().mapToInt(TextColumn::positionOf).toArray();
        CsvReader.CsvReaderBuilder parser = parser();
        return Optional.of(new EmbeddedScan.Lines(
                relation,
                layout.delimiter().charAt(0),
                layout.width(),
                Arrays.stream(positions).boxed().toList(),
                (line, out) -> parser.ofSingleCsvRecord(new RecordBuffer(Set.of()), line)
                        .write(positions, out)));
    }
}
