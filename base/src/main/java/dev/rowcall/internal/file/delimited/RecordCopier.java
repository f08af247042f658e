package dev.rowcall.internal.file.delimited;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.file.text.TextFormat;
import dev.rowcall.internal.source.RowEdits;
import dev.rowcall.internal.value.Value;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Copies delimited text as it is, and changes the fields of the records that it is pointed to by their lines. */
final class RecordCopier {
    private final BufferedReader text;
    private final Writer out;
    private final String delimiter;
    private final int width;
    private final TextFormat format;
    private final String quote;
    private final int[] replaced;
    private final int[] lastFirst;
    private final char[] block = new char[1 << 16];
    /** The record that is being changed, and where its fields lie. */
    private final StringBuilder record = new StringBuilder();

    private int[] starts = new int[16];
    private int[] ends = new int[16];
    private int next;
    private int filled;
    private long line = 1;
    private long formulas;

    /** Of the copy, and so not to be taken for a failure to read the original. */
    static final class Failure extends RuntimeException {
        Failure(IOException cause) {
            super(cause);
        }
    }

    RecordCopier(BufferedReader text, Writer out, DelimitedLayout layout, TextFormat format, int[] replaced) {
        this.text = text;
        this.out = out;
        this.delimiter = layout.delimiter();
        this.width = Math.max(
                layout.width(),
                format.noHeader() ? 0 : layout.header().line().fields().size());
        this.format = format;
        this.quote = String.valueOf(format.quote());
        this.replaced = replaced;
        this.lastFirst = IntStream.range(0, replaced.length)
                .boxed()
                .sorted(Comparator.comparing(at -> -replaced[at]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Lines count from 1, and never go back. */
    void edit(long firstLine, RowEdits.Edit edit) {
        if (edit.isNone()) {
            return;
        }
        try {
            while (line < firstLine) {
                out.write(nextLine());
            }
            rewrite(edit);
        } catch (IOException e) {
            throw new Failure(e);
        }
    }

    /** With its end. */
    private String nextLine() throws IOException {
        String chars = "";
        while (!chars.endsWith("\n") && hasMore() && (!chars.endsWith("\r") || block[next] == '\n')) {
            int start = next;
            while (next < filled && block[next] != '\n' && block[next] != '\r') {
                next++;
            }
            next += next + 1 < filled && block[next] == '\r' && block[next + 1] == '\n' ? 2 : next < filled ? 1 : 0;
            String part = new String(block, start, next - start);
            chars = chars.isEmpty() ? part : chars + part;
        }
        line++;
        return chars;
    }

    private boolean hasMore() throws IOException {
        if (next == filled) {
            next = 0;
            filled = Math.max(0, text.read(block));
        }
        return next < filled;
    }

    /** Copies what follows the last record that was changed. */
    void finish() throws IOException {
        out.write(block, next, filled - next);
        text.transferTo(out);
    }

    private void rewrite(RowEdits.Edit edit) throws IOException {
        record.setLength(0);
        record.append(nextLine());
        int fields = 0;
        boolean allQuoted = true;
        for (int start = 0, separator = 1; separator > 0; fields++) {
            if (fields == starts.length) {
                starts = Arrays.copyOf(starts, fields * 2);
                ends = Arrays.copyOf(ends, fields * 2);
            }
            allQuoted &= isQuoteAt(start);
            starts[fields] = start;
            ends[fields] = fieldEnd(start);
            separator = separatorAt(ends[fields]);
            start = ends[fields] + separator;
        }
        int end = ends[fields - 1];
        String lineEnd = record.substring(end);
        record.setLength(end);
        if (!edit.added().isEmpty()) {
            record.append(delimiter.repeat(Math.max(0, width - fields)));
        }
        for (Value value : edit.added()) {
            record.append(delimiter).append(spell(value, allQuoted ? quote : ""));
        }
        for (int i : lastFirst) {
            Optional<Value> value = edit.replaced().get(i);
            if (value.isPresent()) {
                int field = Objects.checkIndex(replaced[i], fields);
                record.replace(
                        starts[field], ends[field], spell(value.get(), record.substring(starts[field], ends[field])));
            }
        }
        out.append(record.append(lineEnd));
    }

    /** A quoted field may go on over further lines, which are added to the record. */
    private int fieldEnd(int start) throws IOException {
        int at = start;
        while (isQuoteAt(at)) {
            int from = at + 1;
            while ((at = record.indexOf(quote, from)) < 0) {
                from = record.length();
                if (record.append(nextLine()).length() == from) {
                    throw new IOException("the data changed while it was being copied");
                }
            }
            at++;
        }
        for (char mark = delimiter.charAt(0); at < record.length(); at++) {
            char c = record.charAt(at);
            if (c == '\n' || c == '\r' || (c == mark && separatorAt(at) > 0)) {
                break;
            }
        }
        return at;
    }

    private boolean isQuoteAt(int at) {
        return at < record.length() && record.charAt(at) == format.quote();
    }

    /** Its length, or 0. A separator that ends in a space may lack that before a quote. */
    private int separatorAt(int at) {
        return has(at, delimiter)
                ? delimiter.length()
                : delimiter.length() == 2
                                && delimiter.charAt(1) == ' '
                                && delimiter.charAt(0) != ' '
                                && has(at, delimiter.charAt(0) + quote)
                        ? 1
                        : 0;
    }

    private boolean has(int at, String part) {
        return at + part.length() <= record.length()
                && record.charAt(at) == part.charAt(0)
                && (part.length() == 1
                        || record.substring(at, at + part.length()).equals(part));
    }

    /** In the manner of the field that it replaces. An empty line would be read as no row at all. */
    private String spell(Value value, String old) {
        String plain = value.isNull() ? "" : value.text();
        boolean needsQuotes = plain.indexOf(format.quote()) >= 0
                || plain.indexOf(delimiter.charAt(0)) >= 0
                || plain.indexOf('\r') >= 0
                || plain.indexOf('\n') >= 0
                || (plain.isEmpty() && width == 1 && !old.isEmpty());
        if (needsQuotes && !format.hasQuote()) {
            throw Problem.data(
                    "A correction holds the separator or a line break, which a file with no quotes cannot hold");
        }
        if (old.startsWith("=\"") && !needsQuotes) {
            return "=\"" + plain + '"';
        }
        formulas +=
                !plain.isEmpty() && "=+@-".indexOf(plain.charAt(0)) >= 0 && plain.matches("(?s)..*[^\\d.,].*") ? 1 : 0;
        return needsQuotes || old.startsWith(quote) ? quote + plain.replace(quote, quote + quote) + quote : plain;
    }

    List<String> warnings() {
        return formulas == 0
                ? List.of()
                : List.of("the output has " + Words.count(formulas, "new cell")
                        + " that a spreadsheet may take for a formula. To open the rows in one, write an .xlsx file");
    }
}
