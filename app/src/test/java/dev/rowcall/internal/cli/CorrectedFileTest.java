package dev.rowcall.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Jdbc;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The corrected file is the user's file. */
class CorrectedFileTest {
    private static final String CORRECT = "--column type --correct --overwrite";

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void start() {
        cli = new Cli(folder);
        cli.write(
                "types.csv", "type,code\nRenewal,R\nNew Business,N\n\"Lapse; late, \"\"paid\"\"\",L\nRésiliation,X\n");
    }

    private byte[] corrected(String name, byte[] data, String options) throws IOException {
        Files.write(folder.resolve(name), data);
        Cli.Outcome outcome = cli.run(("match " + name + " types.csv -o out-" + name + " " + options).split(" ", -1));
        assertThat(outcome.status()).as(outcome.err() + new String(data, UTF_8)).isLessThan(2);
        return Files.readAllBytes(folder.resolve("out-" + name));
    }

    private String corrected(String name, String data, String options) throws IOException {
        return new String(corrected(name, data.getBytes(UTF_8), options), UTF_8);
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Test
    void delimitedTextChangesOnlyWhereItIsCorrected() throws IOException {
        Random random = new Random(19);
        for (int round = 0; round < 60; round++) {
            String separator = pick(random, List.of(",", ";", "\t", "|", ", "));
            String end = pick(random, List.of("\n", "\r\n", "\r"));
            String mark = pick(random, List.of("", "\uFEFF"));
            Charset charset = mark.isEmpty()
                    ? pick(random, List.of(UTF_8, Charset.forName("windows-1252")))
                    : pick(random, List.of(UTF_8, StandardCharsets.UTF_16LE));
            StringBuilder text = new StringBuilder(mark
                    + pick(random, List.of("", "Policies of March" + end + end))
                    + String.join(separator, "id", "note", "type", "zip")
                    + end);
            for (int row = 1; row <= 8; row++) {
                String note = pick(
                        random,
                        List.of(
                                "é",
                                "\"\"",
                                "\"a" + end + "b\"",
                                "\"say \"\"x\"\"" + separator + "\"",
                                "5\" pipe",
                                "=1+1"));
                text.append(String.join(
                                separator,
                                "r" + row,
                                note,
                                pick(random, List.of("Renewl", "\"Renewl\"", "New Business")),
                                "=\"007\""))
                        .append(row == 8 && random.nextBoolean() ? "" : end.repeat(1 + random.nextInt(2)));
            }
            byte[] clean = text.toString().replace("Renewl", "Renewal").getBytes(charset);
            String options = CORRECT + (mark.isEmpty() ? " --source-encoding " + charset : "");
            assertThat(corrected("a.csv", clean, options)).as("round %d", round).isEqualTo(clean);
            assertThat(corrected("a.csv", text.toString().getBytes(charset), options))
                    .as("round %d", round)
                    .isEqualTo(clean);
        }
    }

    @Test
    void newColumnsKeepEveryLineAsWideAsTheOthers() throws IOException {
        assertThat(corrected(
                        "a.csv",
                        "March\n\ntype;amount\n;EUR\nRenewl;101\ntype;amount\nlapse late paid;202\nNew Business;303\nTotal;606\n",
                        "--column type --correct --join code"))
                .isEqualTo(
                        "March\n\ntype;amount;type_match;code\n;EUR;;\nRenewl;101;Renewal;R\ntype;amount;type_match;code\nlapse late paid;202;\"Lapse; late, \"\"paid\"\"\";L\nNew Business;303;New Business;N\nTotal;606;;\n");
    }

    @Test
    void aCharacterThatTheEncodingLacksIsRefused() {
        cli.write("a.csv", "type\nResiliation\n");
        assertThat(cli.run(("match a.csv types.csv -o out.csv --source-encoding us-ascii " + CORRECT).split(" ", -1))
                        .err())
                .contains("US-ASCII", "Save that file as UTF-8");
        assertThat(folder.resolve("out.csv")).doesNotExist();
    }

    @Test
    void jsonKeepsItsSpelling() throws IOException {
        String lines =
                "{\"n\": 1.50, \"type\": \"Renewl\", \"o\": {\"a\": [1e3]}}\r\n\r\n{\"type\":\"New\\u0020Business\",\"n\":2}\n{\"n\":3}";
        assertThat(corrected("a.jsonl", lines, CORRECT)).isEqualTo(lines.replace("Renewl", "Renewal"));
        assertThat(corrected("a.jsonl", lines, "--column type --correct --into m"))
                .isEqualTo(lines.replace("]}}", "]}, \"m\": \"Renewal\"}")
                        .replace("2}", "2,\"m\":\"New Business\"}")
                        .replace("3}", "3,\"m\":null}"));
        String wrapped = "{\n  \"rows\": [\n" + "    {\"pad\": \"é😀\", \"type\": \"Renewl\"},\n".repeat(900)
                + "    {\"type\": null}\n  ]\n}\n";
        assertThat(corrected("a.json", wrapped, CORRECT)).isEqualTo(wrapped.replace("Renewl", "Renewal"));
    }

    @Test
    void parquetKeepsItsTypesAndItsOrder() throws Exception {
        String rows =
                "SELECT 5000 - i AS id, CASE WHEN i %% 3 = 0 THEN '%s' ELSE 'New Business' END AS type, CAST(i / 7 AS DECIMAL(9, 2)) AS n, [i] AS l, DATE '2024-01-01' AS d FROM range(5000) t(i)";
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            Jdbc.execute(
                    duck,
                    "COPY (" + rows.formatted("Renewl") + ") TO '" + folder.resolve("dirty.parquet") + "'; COPY ("
                            + rows.formatted("Renewal") + ") TO '" + folder.resolve("clean.parquet") + "'");
            byte[] clean = Files.readAllBytes(folder.resolve("clean.parquet"));
            assertThat(corrected("a.parquet", clean, CORRECT)).isEqualTo(clean);
            corrected("a.parquet", Files.readAllBytes(folder.resolve("dirty.parquet")), CORRECT);
            String query = "SELECT typeof(t) || CAST(t AS VARCHAR) FROM '%s' t";
            assertThat(Jdbc.query(duck, query.formatted(folder.resolve("out-a.parquet")), row -> row.getString(1)))
                    .isEqualTo(Jdbc.query(
                            duck, query.formatted(folder.resolve("clean.parquet")), row -> row.getString(1)));
        }
    }

    @Test
    void parquetKeepsTheNanosecondsOfItsInt96Times() throws IOException {
        cli.write("types.csv", "id\n1\n2\n");
        try (InputStream old =
                CorrectedFileTest.class.getResourceAsStream("/dev/rowcall/internal/file/int96-nanoseconds.parquet")) {
            corrected("a.parquet", old.readAllBytes(), "--column id --into same");
        }
        cli.write("expected.csv", "id,at,same\n1,2024-03-14 10:00:00.123456789,1\n2,,2\n");
        assertThat(cli.run("diff", "expected.csv", "out-a.parquet", "--key", "id")
                        .status())
                .isZero();
    }

    private static byte[] workbook(String type) throws IOException {
        try (XSSFWorkbook book = new XSSFWorkbook();
                ByteArrayOutputStream bytes = new ByteArrayOutputStream()) {
            book.createSheet("Notes").createRow(0).createCell(0).setCellValue("kept");
            XSSFSheet sheet = book.createSheet("March");
            sheet.createRow(0).createCell(1).setCellValue("Policies");
            XSSFRow header = sheet.createRow(2);
            List.of("type", "day", "paid", "twice")
                    .forEach(name -> header.createCell(Math.max(1, header.getLastCellNum()))
                            .setCellValue(name));
            XSSFCellStyle style = book.createCellStyle();
            style.setDataFormat(book.createDataFormat().getFormat("dd.mm.yyyy"));
            for (int number = 3; number < 6; number++) {
                XSSFRow row = sheet.createRow(number);
                row.createCell(1).setCellValue(number == 4 ? type : "New Business");
                row.createCell(2).setCellValue(LocalDate.of(2024, 3, number));
                row.createCell(3).setCellValue(true);
                row.createCell(4).setCellFormula("C4*0");
                row.getCell(4).setCellValue(0);
                row.forEach(cell -> cell.setCellStyle(style));
            }
            book.write(bytes);
            return bytes.toByteArray();
        }
    }

    private static List<String> cells(byte[] workbook) throws IOException {
        List<String> cells = new ArrayList<>();
        try (XSSFWorkbook book = new XSSFWorkbook(new ByteArrayInputStream(workbook))) {
            book.forEach(sheet -> sheet.forEach(
                    row -> row.forEach(cell -> cells.add(sheet.getSheetName() + " " + cell.getAddress() + " "
                            + cell.getCellType() + " " + cell.getCellStyle().getDataFormatString() + " " + cell))));
        }
        return cells;
    }

    @Test
    void aWorkbookKeepsItsSheetsTypesFormatsAndFormulas() throws IOException {
        byte[] clean = workbook("Renewal");
        assertThat(corrected("a.xlsx", clean, CORRECT + " --table March")).isEqualTo(clean);
        assertThat(cells(corrected("a.xlsx", workbook("Renewl"), CORRECT + " --table March")))
                .isEqualTo(cells(clean));
        assertThat(cli.run(
                                "match",
                                "out-a.xlsx",
                                "types.csv",
                                "--column",
                                "type",
                                "--table",
                                "March",
                                "-o",
                                "again.csv")
                        .status())
                .isZero();
        assertThat(cells(corrected("a.xlsx", workbook("Renewl"), "--column type --correct --table March")))
                .contains("March F3 STRING General type_match", "March F5 STRING General Renewal");
    }

    @Test
    void severalColumnsGiveOneFile() throws IOException {
        cli.write("a.csv", "type;country;city\nRenewl;Frannce;Pariss\nRenewal;France;Lyon\nBanana;Spain;Paris\n");
        cli.write("places.csv", "country,city\nFrance,Paris\nFrance,Lyon\nSpain,Madrid\n");
        cli.write("one.yaml", """
                Reference checks:
                - Name: All
                  Data: a.csv
                  Correct: true
                  Overwrite: true
                  Output: out.csv
                  Report: [out.json, out.html]
                  Columns:
                  - {Column: type, Reference: types.csv}
                  - {Column: country, Reference: places.csv}
                  - {Column: city, Reference: places.csv, Context: country}
                """);
        assertThat(cli.run("run", "one.yaml").out())
                .contains("3 rows: 1 valid, 2 invalid, of which 1 corrected and 1 not");
        assertThat(folder.resolve("out.csv"))
                .hasContent("type;country;city\nRenewal;France;Paris\nRenewal;France;Lyon\nBanana;Spain;Paris\n");
        assertThat(folder.resolve("out.html")).content().contains("Banana", "Pariss");

        String check =
                "- {Name: %1$s, Data: a.csv, Reference: %2$s.csv, Column: %1$s, Correct: true, Overwrite: true, Output: two.csv}\n";
        cli.write(
                "two.yaml",
                "Threads: 2\nReference checks:\n" + check.formatted("type", "types")
                        + check.formatted("country", "places"));
        assertThat(cli.run("run", "two.yaml").out()).contains("1 passed, 1 failed");
        assertThat(folder.resolve("two.csv")).content().contains("Renewal;France;Pariss");
    }

    @Test
    void aSheetsFilterTakesInTheNewColumn() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (XSSFWorkbook book = new XSSFWorkbook()) {
            XSSFSheet sheet = book.createSheet();
            sheet.createRow(0).createCell(0).setCellValue("type");
            sheet.createRow(1).createCell(0).setCellValue("Renewl");
            sheet.setAutoFilter(CellRangeAddress.valueOf("A1:A2"));
            book.write(bytes);
        }
        try (XSSFWorkbook book = new XSSFWorkbook(
                new ByteArrayInputStream(corrected("a.xlsx", bytes.toByteArray(), "--column type --correct")))) {
            assertThat(book.getSheetAt(0).getCTWorksheet().getAutoFilter().getRef())
                    .isEqualTo("A1:B2");
        }
    }
}
