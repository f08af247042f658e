package dev.rowcall.internal.file.workbook;

import static java.util.stream.Collectors.toMap;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Surrogates;
import dev.rowcall.internal.file.text.Limits;
import dev.rowcall.internal.file.text.TextLine;
import dev.rowcall.internal.value.IsoDates;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a sheet that hold anything. */
final class SheetRows {
    private final XMLStreamReader xml;
    private final Workbook workbook;
    private final String label;
    private final List<Value> cells = new ArrayList<>();
    private final BitSet filled = new BitSet();
    private final Map<Integer, Integer> numberStyles = new HashMap<>();
    private @Nullable List<String> strings;
    private int number;
    private boolean anyFormula;

    SheetRows(XMLStreamReader xml, Workbook workbook, String label) {
        this.xml = xml;
        this.workbook = workbook;
        this.label = label;
    }

    boolean next() throws XMLStreamException {
        while (Xml.nextElement(xml)) {
            if (xml.getLocalName().equals("row")) {
                readRow();
                if (!filled.isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** From 1, as the spreadsheet shows it. */
    int number() {
        return number;
    }

    /** The positions of the cells that hold a value or a formula. */
    BitSet filled() {
        return filled;
    }

    /** For each column so far, the format of its first number. */
    Map<Integer, String> numberFormats() {
        return numberStyles.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, style -> workbook.numberFormat(style.getValue())));
    }

    boolean sawFormula() {
        return anyFormula;
    }

    Value cell(int position) {
        if (!filled.get(position)) {
            return Value.NULL;
        }
        if (cells.get(position).isNull()) {
            throw Problem.data(
                    label + " has a formula with no saved result in cell " + address(position)
                            + ". Open the workbook in a spreadsheet program and save it, or leave the column out with --exclude");
        }
        return cells.get(position);
    }

    boolean repeats(TextLine header) {
        int telltale = header.lastFilled();
        return filled.get(telltale)
                && cells.get(telltale) instanceof Value.Text text
                && text.text().equals(header.fields().get(telltale))
                && toLine().repeats(header);
    }

    TextLine toLine() {
        return new TextLine(
                number,
                IntStream.range(0, filled.length())
                        .mapToObj(i -> !filled.get(i)
                                ? ""
                                : cells.get(i).isNull()
                                        ? "=" + address(i)
                                        : cells.get(i).text())
                        .toList());
    }

    /** Rows and cells may leave out their addresses, and then follow the one before. */
    private void readRow() throws XMLStreamException {
        String given = Xml.attribute(xml, "r");
        number = given.isEmpty() ? number + 1 : Integer.parseInt(given);
        filled.clear();
        for (int position = -1; Xml.nextWithin(xml, "row"); ) {
            if (xml.getLocalName().equals("c")) {
                String address = Xml.attribute(xml, "r");
                position = address.isEmpty() ? position + 1 : column(address);
                if (position >= Limits.COLUMNS) {
                    throw Limits.tooManyColumns(label);
                }
                readCell(position);
            }
        }
    }

    private void readCell(int position) throws XMLStreamException {
        String type = Xml.attribute(xml, "t");
        String style = Xml.attribute(xml, "s");
        String written = null;
        boolean formula = false;
        while (Xml.nextWithin(xml, "c")) {
            switch (xml.getLocalName()) {
                case "v" -> written = xml.getElementText();
                case "is" -> {
                    written = Xml.richText(xml);
                    type = "inlineStr";
                }
                case "f" -> formula = true;
                default -> {}
            }
        }
        anyFormula |= formula;
        if (written != null && !style.isEmpty() && (type.isEmpty() || type.equals("n"))) {
            numberStyles.putIfAbsent(position, Integer.parseInt(style));
        }
        Value value = written == null || written.isEmpty() ? Value.NULL : value(type, style, written);
        // A writer that calculates nothing saves 0 for every formula, and asks for them to be calculated on opening.
        boolean noResult = formula
                && (written == null
                        || (written.isEmpty() && !type.equals("str"))
                        || (written.equals("0") && workbook.isUncalculated()));
        if (value instanceof Value.Text text && Surrogates.anyUnpaired(text.text())) {
            throw Problem.data(
                    label + " has half a character in cell " + address(position) + ", as when text was cut. Mend it");
        }
        if (noResult || !(value.isNull() || value.equals(new Value.Text("")))) {
            while (cells.size() <= position) {
                cells.add(Value.NULL);
            }
            cells.set(position, noResult ? Value.NULL : value);
            filled.set(position);
        }
    }

    private Value value(String type, String style, String written) throws XMLStreamException {
        return switch (type) {
            case "", "n" -> workbook.number(written.strip(), style.isEmpty() ? 0 : Integer.parseInt(style));
            case "s" -> new Value.Text(sharedString(Integer.parseInt(written.strip())));
            case "b" -> new Value.Bool(Xml.isTrue(written.strip()));
            case "d" -> isoDate(written.strip());
            case "str" -> new Value.Text(Xml.unescape(written));
            default -> new Value.Text(written);
        };
    }

    private String sharedString(int index) throws XMLStreamException {
        if (strings == null) {
            strings = workbook.strings();
        }
        if (index < 0 || index >= strings.size()) {
            throw new XMLStreamException("No shared string " + index);
        }
        return strings.get(index);
    }

    /** Cells have no zone, whatever letter a writer puts after the time. */
    private static Value isoDate(String written) {
        String local = written.endsWith("Z") ? written.substring(0, written.length() - 1) : written;
        Value date = IsoDates.read(local);
        Value value = date != null ? date : IsoDates.readTime(local.startsWith("T") ? local.substring(1) : local);
        return value != null ? value : new Value.Text(written);
    }

    private static int column(String address) throws XMLStreamException {
        int column = 0;
        for (int at = 0; at < address.length() && address.charAt(at) >= 'A' && column <= Limits.COLUMNS; at++) {
            column = column * 26 + Character.toUpperCase(address.charAt(at)) - 'A' + 1;
        }
        if (column == 0) {
            throw new XMLStreamException("A cell's address has no column");
        }
        return column - 1;
    }

    private String address(int position) {
        StringBuilder letters = new StringBuilder();
        for (int rest = position + 1; rest > 0; rest = (rest - 1) / 26) {
            letters.insert(0, (char) ('A' + (rest - 1) % 26));
        }
        return letters.append(number).toString();
    }
}
