package dev.rowcall.internal.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.testing.TestDiff;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {
    private final Desk desk;

    WorkbookTest(@TempDir Path folder) {
        desk = new Desk(folder);
    }

    private TestDiff against(String csv, Xlsx book, String... options) {
        return desk.write("a.csv", csv).write("b.xlsx", book.bytes()).byId("a.csv", "b.xlsx", options);
    }

    private void assertReads(Xlsx book, String cell, String text) {
        TestDiff diff =
                against("id,v\n1," + Sql.name(text) + "\n", book.sheet("s", "id|v", "1|" + cell), "--exact-text");

        assertThat(diff.classes())
                .as(() -> diff.pair().details().samples().toString())
                .isEqualTo("in_sync 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14                        | 45365                  | 2024-03-14
            14                        | 45365.5                | 2024-03-14 12:00:00
            22                        | 45365.416666666664     | 2024-03-14 10:00:00
            22                        | 45365.4166666667       | 2024-03-14 10:00:00
            22                        | 45365.41666667         | 2024-03-14 10:00:00
            22                        | 45364.99999999999      | 2024-03-14 00:00:00
            yyyy\\-mm\\-dd hh:mm:ss.000 | 45365.416668090278   | 2024-03-14 10:00:00.123
            yyyy-mm-dd hh:mm:ss       | 45365.416668095557     | 2024-03-14 10:00:00.123456
            [$-409]mmm\\-yy;@         | 59                     | 1900-02-28
            14                        | 60                     | 1900-02-29
            14                        | 61                     | 1900-03-01
            14                        | -1                     | 1899-12-29
            14                        | 2958465                | 9999-12-31
            14                        | 99999999               | 99999999
            h:mm AM/PM                | 0.75                   | 18:00:00
            20                        | 45365.75               | 2024-03-14 18:00:00
            [h]:mm:ss                 | 1.5                    | 36:00:00
            0.00 "days"               | 1.5                    | 1.5
            [Red]#,##0.00_);\\(0\\)   | 1200.5                 | 1200.5
            General                   | 1.1000000000000001     | 1.1
            General                   | 0.30000000000000004    | 0.3
            0.00E+00                  | 1.2345678901234501E+17 | 123456789012345000
            General                   | 9007199254740993       | 9007199254740993
            0%                        | 7.0000000000000007E-2  | 0.07
            """)
    void readsANumberAsItsFormatMeansIt(String format, String written, String text) {
        assertReads(new Xlsx().format(format), "<c s='1'><v>" + written + "</v></c>", text);
    }

    @Test
    void countsDaysFrom1904IfTheWorkbookSaysSo() {
        assertReads(
                new Xlsx().format("14").settings("<workbookPr date1904='1'/>"),
                "<c s='1'><v>43903</v></c>",
                "2024-03-14");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "<c t='s'><v>0</v></c>                                  | ` Zoë B`",
                "<c t='s'><v>1</v></c>                                  | `a\rb_x000D_😀`",
                "<c t='inlineStr'><is> <r><t>a&amp;</t></r> <r><t>b</t></r> </is></c> | a&b",
                "<c t='b'><v>1</v></c>                                  | true",
                "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>                  | #DIV/0!",
                "<c t='d'><v>2024-03-14T10:00:00Z</v></c>               | 2024-03-14 10:00:00",
                "<c><f t='shared' si='0'/><v>3</v></c>                  | 3",
                "<c t='str'><f>A1</f><v>007</v></c>                     | 007",
                "<c t='str'><f>A1</f><v></v></c>                        | ``"
            })
    void readsEverySortOfCell(String cell, String text) {
        Xlsx book = new Xlsx().strings("""
                <si><r><rPr><b/></rPr><t xml:space='preserve'> Zoë </t></r>
                    <r><t>B</t></r><rPh><t>zo</t></rPh><phoneticPr/></si>
                <si><t>a_x000D_b_x005F_x000D__xD83D__xDE00_</t></si>
                """);
        assertReads(book, cell, text);
    }

    @Test
    void aFormulaWithNoResultIsAnErrorUnlessItsColumnIsLeftOut() {
        Xlsx book = new Xlsx().sheet("s", "id|v", "1|<c><f>A2*2</f><v/></c>");

        assertThat(against("id,v\n1,\n", book).error()).contains("b.xlsx (sheet s)", "cell B2");
        assertThat(against("id,v\n1,\n", book, "--exclude", "v").classes()).isEqualTo("in_sync 1");
    }

    @Test
    void findsTheTableWhereverItStarts() {
        Xlsx book = new Xlsx()
                .sheet(
                        "s",
                        "<row r='2'><c r='C2' t='str'><v>Orders</v></c></row>",
                        "<row r='5'><c r='C5' t='str'><v>id</v></c><c r='AB5' t='str'><v> V </v></c></row>",
                        "<row r='6'><c r='C6' s='3'/></row>",
                        "<row r='9'><c r='C9'><v>1</v></c><c r='AB9'><v>5</v></c></row>");

        PairSummary pair = against("id,v\n1,5\n", book).pair();

        assertThat(TestDiff.classes(pair)).isEqualTo("in_sync 1");
        assertThat(pair.leftOut()).singleElement().asString().contains("1 title line");
        assertThat(against("id,v\n1,5\n", book, "--target-skip-rows", "4")
                        .pair()
                        .warnings())
                .isEmpty();
    }

    @Test
    void aLostLeadingZeroDiffersAndANumberKeptAsTextDoesNot() {
        Xlsx book = new Xlsx().sheet("s", "id|zip|n", "1|1234|" + Xlsx.text("1.50"), "2|T2P|2", "3|99999|3");
        desk.database(
                "t.duckdb",
                "CREATE TABLE t AS FROM (VALUES (1, '01234', 1.5), (2, 'T2P', 2), (3, '99999', 3)) v(id, zip, n)");

        assertThat(against("id,zip,n\n1,01234,1.5\n2,T2P,2\n3,99999,3\n", book).classes())
                .isEqualTo("in_sync 2, different 1");
        assertThat(desk.byId("t.duckdb", "b.xlsx").classes()).isEqualTo("in_sync 2, different 1");
    }

    @Test
    void dateCellsMeetDatesThatADatabaseKeepsAsText() {
        desk.write(
                "b.xlsx",
                new Xlsx()
                        .format("14")
                        .sheet("s", "id|day|note", "1|<c s='1'><v>45365</v></c>")
                        .bytes());
        desk.database("t.duckdb", "CREATE TABLE t AS SELECT 1 AS id, '2024-03-14 00:00:00' AS day, '' AS note");

        assertThat(desk.diff("t.duckdb", "b.xlsx").classes()).isEqualTo("in_sync 1");
    }

    @Test
    void emptyAndHiddenSheetsAreNoTablesUnlessNamed() {
        Xlsx book = new Xlsx()
                .sheet("blank", "|")
                .sheetIn("hidden", "old", "id", "2")
                .sheet("orders", "id", "1");

        assertThat(against("id\n1\n", book).classes()).isEqualTo("in_sync 1");
        assertThat(against("id\n1\n", book).run().leftOut()).containsExactly("the table old");
        assertThat(against("id\n2\n", book, "--table", "old").classes()).isEqualTo("in_sync 1");
        assertThat(against("id\n1\n", new Xlsx().sheet("blank")).error()).contains("is empty");
    }

    @Test
    void queriesJoinSheetsAndUseTheirNumbersAndDates() {
        Xlsx book = new Xlsx()
                .format("14")
                .sheet(
                        "Order lines",
                        "shop|amount|day",
                        "1|0.1|<c s='1'><v>45365</v></c>",
                        "1|0.2|<c s='1'><v>45366</v></c>",
                        "1|9|<c s='1'><v>40000</v></c>")
                .sheet("shops", "id|name", "1|North");
        String query =
                "SELECT id, name, sum(amount) AS total FROM \"Order lines\" JOIN shops ON shop = id WHERE year(day) = 2024 GROUP BY ALL";

        assertThat(against("id,name,total\n1,North,0.3\n", book, "--target-query", query)
                        .classes())
                .isEqualTo("in_sync 1");
    }

    @Test
    void refusesWhatItCannotRead() {
        byte[] whole = new Xlsx().sheet("s", "id", "1").bytes();
        desk.write("a.csv", "id\n1\n")
                .write("locked.xlsx", HexFormat.of().parseHex("d0cf11e0a1b11ae1"))
                .write("b.ods", Xlsx.zip(Map.of("content.xml", "<a/>")))
                .write("b.zip", Xlsx.zip(Map.of("a.csv", "id")))
                .write("page.xlsx", "<html>")
                .write("cut.xlsx", Arrays.copyOf(whole, whole.length / 2))
                .write(
                        "broken.xlsx",
                        new Xlsx()
                                .sheet("s", "id", "1", "<row><c t='s'><v>7</v></c></row>")
                                .bytes());

        Map.of(
                        "locked.xlsx",
                        "password",
                        "b.ods",
                        "OpenDocument",
                        "b.zip",
                        "Unpack",
                        "page.xlsx",
                        "not the workbook",
                        "cut.xlsx",
                        "damaged",
                        "broken.xlsx",
                        "damaged")
                .forEach((file, reason) ->
                        assertThat(desk.diff("a.csv", file).error()).contains(file, reason));
    }

    @Test
    void refusesAWorkbookThatUnpacksPastTheLimit() {
        byte[] book = new Xlsx().strings("").sheet("s", "id", "1").bytes();
        int firstDirectoryEntry = new String(book, StandardCharsets.ISO_8859_1).indexOf("PK\1\2");
        ByteBuffer.wrap(book).order(ByteOrder.LITTLE_ENDIAN).putInt(firstDirectoryEntry + 24, 2_000_000_000);

        assertThat(desk.write("b.xlsx", book).diff("b.xlsx", "b.xlsx").error()).contains("more than 1 GB of text");
    }
}
