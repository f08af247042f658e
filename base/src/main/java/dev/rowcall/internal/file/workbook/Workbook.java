package dev.rowcall.internal.file.workbook;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.file.text.FileStamp;
import dev.rowcall.internal.file.text.Limits;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.file.text.TextFormat;
import dev.rowcall.internal.file.text.TextTable;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** An xlsx file: its sheets, and what their cells refer to. */
public final class Workbook {
    private final Archive archive;
    private final FileStamp stamp;
    private final List<Archive.Link> links;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<Style> formats;
    private boolean from1904;
    private boolean uncalculated;
    private @Nullable List<String> strings;

    /** A sheet of cells, and the part of the archive that holds it. */
    public record Sheet(String name, boolean hidden, String part) {}

    public Workbook(Location file) {
        archive = new Archive(file);
        stamp = FileStamp.of(file);
        Map<String, Long> sizes = archive.sizes();
        String main = mainPart(sizes);
        checkSize("", sizes.values().stream().mapToDouble(Long::doubleValue).sum(), Limits.WORKBOOK_BYTES);
        links = archive.links(main);
        part("sharedStrings")
                .ifPresent(part ->
                        checkSize(" of text", (double) sizes.getOrDefault(part, 0L), Limits.SHARED_STRING_BYTES));
        archive.read(main, this::readSheets);
        formats = part("styles")
                .map(part -> archive.read(part, Workbook::readFormats))
                .orElse(List.of());
    }

    private String mainPart(Map<String, Long> parts) {
        if (parts.containsKey("content.xml")) {
            throw Problem.unsupported(
                    file() + " is an OpenDocument file, which Rowcall does not read. Save it as .xlsx or .csv");
        }
        if (!parts.containsKey("_rels/.rels")) {
            throw Problem.unsupported(file() + " is a ZIP archive, and no workbook. Unpack it first");
        }
        return archive.links("").stream()
                .filter(link ->
                        link.type().equals("officeDocument") && link.part().endsWith(".xml"))
                .map(Archive.Link::part)
                .findFirst()
                .orElseThrow(() -> Problem.unsupported(
                        file() + " is a binary workbook, which Rowcall does not read. Save it as .xlsx or .csv"));
    }

    private void checkSize(String what, double bytes, long limit) {
        if (bytes > limit) {
            throw Problem.unsupported(file() + " unpacks to more than " + limit / 1_000_000_000 + " GB" + what
                    + ", which is the limit. Export it as CSV");
        }
    }

    private Optional<String> part(String type) {
        return links.stream()
                .filter(link -> link.type().equals(type))
                .map(Archive.Link::part)
                .findFirst();
    }

    private List<Sheet> readSheets(XMLStreamReader xml) throws XMLStreamException {
        while (Xml.nextElement(xml)) {
            switch (xml.getLocalName()) {
                case "workbookPr" -> from1904 |= Xml.isTrue(Xml.attribute(xml, "date1904"));
                case "calcPr" -> uncalculated = Xml.isTrue(Xml.attribute(xml, "fullCalcOnLoad"));
                case "sheet" -> addSheet(xml);
                default -> {}
            }
        }
        return sheets;
    }

    private void addSheet(XMLStreamReader xml) throws XMLStreamException {
        String id = Xml.attribute(xml, "id");
        Archive.Link link = links.stream()
                .filter(candidate -> candidate.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new XMLStreamException("A sheet has no part"));
        if (link.type().equals("worksheet")) {
            boolean hidden = Set.of("hidden", "veryHidden").contains(Xml.attribute(xml, "state"));
            sheets.add(new Sheet(Xml.unescape(Xml.attribute(xml, "name")), hidden, link.part()));
        }
    }

    /** @param code of its number format; empty for the general one */
    private record Style(CellFormat format, String code) {}

    /** One for each style, which cells name by its position. */
    private static List<Style> readFormats(XMLStreamReader xml) throws XMLStreamException {
        Map<String, Style> defined = new HashMap<>();
        List<Style> formats = new ArrayList<>();
        while (Xml.nextElement(xml)) {
            String list = xml.getLocalName();
            while ((list.equals("numFmts") || list.equals("cellXfs")) && Xml.nextWithin(xml, list)) {
                String id = Xml.attribute(xml, "numFmtId");
                if (xml.getLocalName().equals("numFmt")) {
                    String code = Xml.attribute(xml, "formatCode");
                    defined.put(id, new Style(CellFormat.of(code), code.equalsIgnoreCase("general") ? "" : code));
                } else if (xml.getLocalName().equals("xf")) {
                    int number = id.isEmpty() ? 0 : Integer.parseInt(id);
                    formats.add(defined.getOrDefault(
                            id, new Style(CellFormat.builtIn(number), CellFormat.builtInCode(number))));
                }
            }
        }
        return formats;
    }

    public List<Sheet> sheets() {
        return List.copyOf(sheets);
    }

    public boolean isEmpty(Sheet sheet) {
        return !read(sheet, SheetRows::next);
    }

    /** The sheet as a table, from the file as it is now. */
    public TextTable table(String sheetName, TextFormat format) {
        Workbook current = stamp.isCurrent() ? this : new Workbook(file());
        return current.sheets.stream()
                .filter(sheet -> sheet.name().equals(sheetName))
                .findFirst()
                .map(sheet -> SheetTable.of(current, sheet, format))
                .orElseThrow(() -> Problem.data(file() + " no longer has the sheet " + sheetName));
    }

    /** Something done with the rows of a sheet. */
    interface Work<T> {
        T with(SheetRows rows) throws XMLStreamException;
    }

    <T> T read(Sheet sheet, Work<T> work) {
        return archive.read(sheet.part(), xml -> work.with(new SheetRows(xml, this, label(sheet))));
    }

    String label(Sheet sheet) {
        return file() + " (sheet " + sheet.name() + ")";
    }

    long unpackedBytes() {
        return archive.sizes().values().stream().mapToLong(Long::longValue).sum();
    }

    Location file() {
        return archive.file();
    }

    /** Whether it asks to be calculated when opened, as it does when a program wrote it. */
    boolean isUncalculated() {
        return uncalculated;
    }

    Value number(String written, int style) {
        return (style >= 0 && style < formats.size() ? formats.get(style).format() : CellFormat.NUMBER)
                .read(written, from1904);
    }

    /** Empty unless the style shows a number in a way of its own. */
    String numberFormat(int style) {
        return style >= 0 && style < formats.size() && formats.get(style).format() == CellFormat.NUMBER
                ? formats.get(style).code()
                : "";
    }

    synchronized List<String> strings() {
        if (strings == null) {
            strings = part("sharedStrings")
                    .map(part -> archive.read(part, Workbook::readStrings))
                    .orElse(List.of());
        }
        return strings;
    }

    private static List<String> readStrings(XMLStreamReader xml) throws XMLStreamException {
        List<String> all = new ArrayList<>();
        while (Xml.nextElement(xml)) {
            if (xml.getLocalName().equals("si")) {
                all.add(Xml.richText(xml));
            }
        }
        return all;
    }
}
