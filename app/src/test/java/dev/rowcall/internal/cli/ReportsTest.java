package dev.rowcall.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.cli.Cli.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportsTest {
    private static final List<String> ALL = Stream.of("html", "xlsx", "csv", "json", "md", "xml")
            .flatMap(extension -> Stream.of("--report", "r." + extension))
            .toList();

    @TempDir
    Path folder;

    private Outcome diff(String source, String target, String... options) {
        Cli cli = new Cli(folder);
        cli.write("a.csv", source);
        cli.write("b.csv", target);
        return cli.run(Stream.of(List.of("diff", "a.csv", "b.csv"), List.of(options), ALL)
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    private String junit(String path) throws Exception {
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        path,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(folder.resolve("r.xml").toFile()));
    }

    private List<String> sheet(String name) throws IOException {
        try (ReadableWorkbook book =
                new ReadableWorkbook(folder.resolve("r.xlsx").toFile())) {
            return book.findSheet(name).orElseThrow().read().stream()
                    .map(ReportsTest::line)
                    .toList();
        }
    }

    private static String line(Row row) {
        return row.stream().map(cell -> cell == null ? "" : cell.getText()).collect(joining("|"));
    }

    private void assertEveryReportSays(String... texts) throws IOException {
        for (String report : List.of(
                read("r.html"),
                read("r.csv"),
                read("r.json"),
                read("r.md").replace("\\", ""),
                read("r.xml"),
                String.join("\n", sheet("Summary")))) {
            for (String text : texts) {
                assertThat(report).containsIgnoringCase(text);
            }
        }
    }

    @Test
    void tellsOfFailedSkippedAndMissingTables() throws Exception {
        Outcome outcome = ShopFiles.diff(new Cli(folder), ALL.toArray(String[]::new));

        assertThat(outcome.status()).isEqualTo(2);
        assertEveryReportSays("broken", "keyless", "skipped", "lost", "memo");
        assertThat(junit(
                        "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, //testsuite/@skipped)"))
                .isEqualTo("6311");
        assertThat(junit("//testcase[@name='customer']/failure")).contains("target has a trailing space");
        assertThat(junit("count(//testcase[@name='same']/*)")).isEqualTo("0");
        assertThat(read("r.csv").lines())
                .contains(
                        "lost,missing_table,,,,,The target has no such table",
                        "orders,different,10,total,30,-31,",
                        "orders,only_in_target,12,,,\"{\"\"id\"\":12,\"\"ShipCity\"\":\"\"Rome\"\",\"\"total\"\":50}\",");
        assertThat(read("r.md")).contains("| `1` | ship_city | `'Leeds'` | `'Leeds«·»'` |", "`--rule city=trim`");
        assertThat(sheet("orders"))
                .startsWith(
                        "class|side|differs in|id|ship_city (source)|ShipCity (target)|total (source)|total (target)",
                        "different|both|ship_city|1|Leeds|Leeds |10|10")
                .endsWith("only in target|target||12||Rome||50");
        assertThat(folder).isDirectoryNotContaining("glob:**rowcall*");
    }

    @Test
    void showWritesWhatDiffWrote() throws IOException {
        Cli cli = new Cli(folder);
        ShopFiles.diff(cli, "-o", "shop.rowcall", "--report", "1.html", "--report", "1.json");
        assertThat(cli.run("show", "shop.rowcall", "--report", "2.HTML", "--report", "2.json")
                        .status())
                .isZero();
        assertThat(read("2.HTML")).isEqualTo(read("1.html"));
        assertThat(read("2.json")).isEqualTo(read("1.json"));

        cli.run("show", "shop.rowcall", "-t", "customer", "--where", "id = 1", "--report", "part.md");
        assertThat(read("part.md"))
                .contains("covers 1 of the result's 5 tables", "Only rows where id = 1")
                .doesNotContain("orders");
    }

    @Test
    void sidesInSyncPass() throws Exception {
        assertThat(diff("id\n1\n", "id\n1\n", "-k", "id").status()).isZero();
        assertThat(junit("concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)"))
                .isEqualTo("100");
        assertThat(read("r.csv")).hasLineCount(1);
        assertThat(read("r.html")).contains(">In sync</h1>");
    }

    @Test
    void skippingEverythingIsAnError() throws Exception {
        assertThat(diff("id\n1\n", "id\n1\n", "--key-fallback", "none").status())
                .isEqualTo(2);
        assertThat(junit("//testsuite/@errors")).isEqualTo("1");
        assertEveryReportSays("nothing was compared");
    }

    @Test
    void aComparisonThatCannotStartReplacesAnEarlierPass() throws Exception {
        diff("id\n1\n", "id\n1\n", "-k", "id");
        assertThat(diff("id\n1\n", "", "-k", "id").status()).isEqualTo(2);
        assertThat(junit("//testsuite/@errors")).isEqualTo("1");
        assertEveryReportSays("is empty");
    }

    @Test
    void aFailureDoesNotPutThePasswordInAReport() throws IOException {
        Cli cli = new Cli(folder);
        cli.write("a.csv", "id\n1\n");
        cli.run("diff", "a.csv", "unknown://app:hunter2@127.0.0.1/shop", "--report", "r.json", "--report", "r.html");
        assertThat(read("r.json") + read("r.html")).contains("app:***@").doesNotContain("hunter2");
    }

    @Test
    void aHaltIsAFailureWithPartialCounts() throws Exception {
        diff(
                ShopFiles.csv("id,v", 40_000, id -> "a"),
                ShopFiles.csv("id,v", 40_000, id -> "b"),
                "-k",
                "id",
                "--halt-after",
                "1%");
        assertEveryReportSays("halted", "partial");
        assertThat(junit("//testsuite/@failures")).isEqualTo("1");
    }

    @Test
    void usersTextStaysText() throws Exception {
        diff("id,=name|x\n1,=1+1\n2,\"a\u0007]]>`|\n<b>\"\n", "id,=name|x\n1,-5\n2,@x\n", "-k", "id");

        assertThat(read("r.csv")).contains(",1,'=name|x,'=1+1,-5,", ",'@x,");
        assertThat(junit("//failure")).contains("a<U+0007>]]>`|↵<b>");
        assertThat(read("r.md")).contains("| =name\\|x | `` '«a<U+0007>]]>`\\|↵<b>»' `` |");
        assertThat(sheet("a")).contains("different|both|=name|x|1|=1+1|-5");
    }

    @Test
    void longNumbersKeepTheirDigits() throws IOException {
        String number = "12345678901234567890.123456789";
        diff("id,n\n9007199254740993," + number + "\n", "id,n\n9007199254740993,1\n", "-k", "id");
        for (String report : List.of(
                read("r.html").replaceAll("</?mark>", ""),
                read("r.csv"),
                read("r.json"),
                sheet("a").get(1))) {
            assertThat(report).contains("9007199254740993", number);
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            r.pdf,        End its name in one of
            none/r.html,  no such file or folder
            folder.html,  not an ordinary file
            a.csv,        Will not replace
            link.csv,     Will not replace
            ./b.csv,      Will not replace
            result.json,  Will not replace
            """)
    void refusesAReportBeforeAnyWork(String report, String complaint) throws IOException {
        Cli cli = new Cli(folder);
        Files.createDirectory(folder.resolve("folder.html"));
        Files.createSymbolicLink(folder.resolve("link.csv"), cli.write("a.csv", "id\n1\n"));
        cli.write("b.csv", "id\n2\n");

        Outcome refused =
                cli.run("diff", "a.csv", "b.csv", "-o", "result.json", "--report", "good.md", "--report", report);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains(complaint);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", "b.csv", "link.csv", "folder.html");
        assertThat(read("a.csv") + read("b.csv")).isEqualTo("id\n1\nid\n2\n");
    }

    @Test
    void keepsReportsOutOfAFolderOrGlobThatIsASide() throws IOException {
        Cli cli = new Cli(folder);
        Files.createDirectory(folder.resolve("data"));
        for (String side : List.of("data", "data/*.csv")) {
            assertThat(cli.run("diff", side, "b.csv", "--report", "data/r.csv").err())
                    .contains("would be read as part of");
        }
    }

    @Test
    void showDoesNotReplaceASideEither() throws IOException {
        diff("id\n1\n", "id\n2\n", "-o", "r.rowcall");
        assertThat(new Cli(folder).run("show", "r.rowcall", "--report", "b.csv").err())
                .contains("Will not replace");
        assertThat(read("b.csv")).isEqualTo("id\n2\n");
    }

    @Test
    void aPlainDiffLoadsNeitherReportsNorDuckDb() throws Exception {
        Cli cli = new Cli(folder);
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-verbose:class",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "diff",
                        cli.write("a.csv", "id,v\n1,a\n").toString(),
                        cli.write("b.csv", "id,v\n1,b\n").toString(),
                        "--key=id")
                .redirectErrorStream(true)
                .start();
        List<String> loaded = new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .toList();

        assertThat(process.waitFor()).isEqualTo(1);
        assertThat(loaded).anyMatch(line -> line.contains("report.TextReport"));
        assertThat(loaded)
                .noneMatch(Pattern.compile(" (gg\\.jte|org\\.dhatim|org\\.duckdb\\.DuckDBNative)|report\\.(html|sheet)")
                        .asPredicate());
    }
}
