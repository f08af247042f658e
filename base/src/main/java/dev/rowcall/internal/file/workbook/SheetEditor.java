package dev.rowcall.internal.file.workbook;

import static java.util.Objects.requireNonNullElseGet;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.source.RowEdits;
import dev.rowcall.internal.value.NumberSpelling;
import dev.rowcall.internal.value.Value;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.poi.ooxml.POIXMLException;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.jspecify.annotations.Nullable;

/** Changes cells of one sheet through Apache POI, which keeps all else in the workbook. It holds the whole of it in memory. */
final class SheetEditor {
    /** What POI takes for each byte of XML, with room to spare. */
    private static final int MEMORY_PER_BYTE = 20;

    private final Workbook original;
    private final Workbook.Sheet sheet;
    private final int[] replaced;
    private final int firstAdded;
    private @Nullable XSSFWorkbook loaded;
    private long formulas;

    SheetEditor(Workbook original, Workbook.Sheet sheet, int[] replaced, int firstAdded) {
        this.original = original;
        this.sheet = sheet;
        this.replaced = replaced;
        this.firstAdded = firstAdded;
    }

    /** New names look like the one before them. */
    void editHeader(int number, RowEdits.Edit edit) {
        edit(number, edit);
        if (!edit.added().isEmpty()) {
            widenFilter(edit.added().size());
        }
        for (int i = 0; i < edit.added().size(); i++) {
            cell(number, firstAdded + i)
                    .setCellStyle(cell(number, firstAdded - 1).getCellStyle());
        }
    }

    /** Sorting by a filter that lacks the new columns would part them from their rows. */
    private void widenFilter(int added) {
        XSSFSheet cells = loaded().getSheet(sheet.name());
        if (cells.getCTWorksheet().isSetAutoFilter()) {
            CellRangeAddress range = CellRangeAddress.valueOf(
                    cells.getCTWorksheet().getAutoFilter().getRef());
            if (range.getLastColumn() == firstAdded - 1) {
                range.setLastColumn(firstAdded + added - 1);
                cells.setAutoFilter(range);
            }
        }
    }

    /** Rows count from 1. */
    void edit(int number, RowEdits.Edit edit) {
        for (int i = 0; i < replaced.length; i++) {
            int position = replaced[i];
            edit.replaced().get(i).ifPresent(value -> set(cell(number, position), value));
        }
        for (int i = 0; i < edit.added().size(); i++) {
            set(cell(number, firstAdded + i), edit.added().get(i));
        }
    }

    private XSSFCell cell(int number, int position) {
        XSSFSheet cells = loaded().getSheet(sheet.name());
        XSSFRow row = requireNonNullElseGet(cells.getRow(number - 1), () -> cells.createRow(number - 1));
        return requireNonNullElseGet(row.getCell(position), () -> row.createCell(position));
    }

    /** The cell keeps its format. A number that a sheet would round is written as text. */
    private void set(XSSFCell cell, Value value) {
        boolean wasNumber = cell.getCellType() == CellType.NUMERIC;
        formulas += cell.getCellType() == CellType.FORMULA ? 1 : 0;
        cell.setBlank();
        Value number = value instanceof Value.Text && !wasNumber
                ? null
                : NumberSpelling.PLAIN.read(value.isNull() ? "" : value.text());
        if (number != null && number.text().equals(value.text()) && value.text().matches("-?[\\d.]{1,15}")) {
            cell.setCellValue(Double.parseDouble(value.text()));
        } else if (value instanceof Value.Bool) {
            cell.setCellValue(Boolean.parseBoolean(value.text()));
        } else if (!value.isNull()) {
            if (value.text().length() > SpreadsheetVersion.EXCEL2007.getMaxTextLength()) {
                throw Problem.unsupported(
                        "A sheet holds at most " + Words.number(SpreadsheetVersion.EXCEL2007.getMaxTextLength())
                                + " characters in a cell. Write a .csv file instead");
            }
            cell.setCellValue(value.text());
        }
    }

    private XSSFWorkbook loaded() {
        if (loaded == null) {
            long most = Runtime.getRuntime().maxMemory() / MEMORY_PER_BYTE;
            if (original.unpackedBytes() > most) {
                throw Problem.unsupported(original.file() + " unpacks to more than " + Words.bytes(most)
                        + ", which is the most that can be edited in this much memory. Write a .csv file instead");
            }
            try (InputStream bytes = Files.newInputStream(original.file().path())) {
                loaded = new XSSFWorkbook(bytes);
            } catch (IOException | POIXMLException e) {
                throw Problem.unsupported(
                        original.file()
                                + " can be read, but not edited. Save it again as .xlsx in a spreadsheet program, or write a .csv file",
                        e);
            }
        }
        return loaded;
    }

    /** Returns warnings. */
    List<String> save(Path to) throws IOException {
        if (loaded == null) {
            Files.copy(original.file().path(), to, StandardCopyOption.REPLACE_EXISTING);
            return List.of();
        }
        try (XSSFWorkbook workbook = loaded;
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(to))) {
            // A formula may use a cell that changed.
            workbook.forEach(each -> each.setForceFormulaRecalculation(true));
            workbook.write(out);
        }
        return formulas == 0
                ? List.of()
                : List.of(Words.count(formulas, "corrected cell") + " held a formula, which the correction replaced");
    }
}
