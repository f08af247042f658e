package dev.rowcall.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowcall.internal.cli.Cli;
import dev.rowcall.testkit.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ReviewPageTest extends InBrowser {
    private static final String CHECK = "- {Name: %s, Data: data.csv, Reference: firms.csv, Column: %s%s}\n";
    private static final String CORRECTS = ", Correct: true, Overwrite: true, Output: fixed.csv";
    private static final String DATA =
            "buyer;seller\r\nAcme Tradng;Acme Trading\r\nAcme Tradng;Acme Trading\r\nAcme Tradng;Acme Trading\r\nBalticum;Balticum\r\nBalticum;Acme Trading\r\nNordik Foods;Nordik Foods\r\nAcme Holding;Acme Trading\r\n";

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("data.csv"), DATA);
        Files.writeString(folder.resolve("firms.csv"), "name\nAcme Trading\nBaltic Logistics GmbH\nNordic Foods\n");
    }

    private Served review(String checks) throws Exception {
        Served served = new Served(folder, "Reference checks:\n" + checks);
        served.run("Buyers");
        open(served, "/runs/1");
        click("#review");
        see("#saving", "kept in");
        return served;
    }

    private static String line(String value) {
        return "tbody:has([aria-label='Match for " + value + "']) ";
    }

    private static void saved() throws InterruptedException {
        see("#saving", "kept in");
    }

    private String decisions() throws IOException {
        return Files.readString(folder.resolve("firms.name.mappings.csv"));
    }

    @Test
    void whatIsDecidedHereHoldsForTheCommandAndForOtherChecks() throws Exception {
        String expected = DATA.replace("\nAcme Tradng", "\nAcme Trading")
                .replace("\nBalticum", "\nBaltic Logistics GmbH")
                .replace("\nAcme Holding", "\nAcme Trading");
        try (Served served = review(CHECK.formatted("Buyers", "buyer", CORRECTS))) {
            String asItWas = served.page("/runs/1") + served.get("/api/runs/1/mappings");
            assertThat(browser.texts("#decisions bdi")).startsWith("Acme Tradng", "Balticum");
            assertThat(browser.texts(line("Acme Holding") + ".outcome")).containsExactly("unsure");
            click(line("Acme Holding") + "[data-does=approve]");
            browser.find(line("Balticum") + "input").sendKeys(Keys.chord(Keys.CONTROL, "a"), "baltic logistics gmbh");
            click(line("Nordik Foods") + "[data-does=leave]");
            saved();
            Patience.until(() -> script("return document.querySelector('#found option')?.value")
                    .equals("Baltic Logistics GmbH"));
            browser.find(line("Balticum") + "input").sendKeys(Keys.ENTER);
            saved();
            assertThat(value(line("Balticum") + "input")).isEqualTo("Baltic Logistics GmbH");
            assertThat(served.send("GET", "/api/corrected?job=Buyers", "").body())
                    .isEqualTo(expected);
            assertThat(served.page("/runs/1") + served.get("/api/runs/1/mappings"))
                    .isEqualTo(asItWas)
                    .contains("Download the corrected data");
            assertThat(browser.complaints()).isEmpty();
            assertFitsAPhone();
        }
        Cli cli = new Cli(folder);
        cli.write(
                "project.yaml",
                "Reference checks:\n" + CHECK.formatted("Renamed", "buyer", CORRECTS)
                        + CHECK.formatted("Sellers", "seller", ", Correct: true, Report: sellers.json"));
        cli.run("run", "project.yaml");
        cli.run("match", "data.csv", "firms.csv", "--column", "buyer", "--correct", "--overwrite", "-o", "matched.csv");
        assertThat(List.of("fixed.csv", "matched.csv"))
                .allSatisfy(name ->
                        assertThat(Files.readString(folder.resolve(name))).isEqualTo(expected));
        assertThat(new ObjectMapper()
                        .readTree(folder.resolve("sellers.json").toFile())
                        .findValuesAsText("status"))
                .containsExactly("approved", "left");
    }

    @Test
    void itIsAllDoneByKeyboardAndNothingIsLost() throws Exception {
        try (Served served = review(CHECK.formatted("Buyers", "buyer", CORRECTS))) {
            delayAnswers(300);
            browser.press(Keys.ARROW_DOWN, Keys.ENTER, "l", "1", "e", "No such firm", Keys.ENTER);
            see(line("Nordik Foods") + "[role=alert]", "does not hold No such firm");
            delayAnswers(0);
            assertThat(value(line("Nordik Foods") + "input")).isEqualTo("No such firm");
            assertThat(decisions())
                    .isEqualTo(
                            "value,match,approved,rowcall_format\nAcme Tradng,Acme Trading,yes,1\nBalticum,,yes,1\nAcme Holding,Acme Trading,yes,1\n");
            browser.press(Keys.ESCAPE, "u", "u");
            saved();
            assertThat(decisions()).doesNotContain("Acme Holding");

            served.run("Buyers");
            open(served, "/review?job=Buyers");
            saved();
            assertThat(browser.texts("#decisions bdi")).containsExactly("Acme Holding", "Nordik Foods");
            click("#status [value=approved]");
            click(line("Acme Tradng") + "[data-does=back]");
            assertThat(browser.texts(line("Acme Tradng") + ":is(.outcome, .candidate)"))
                    .contains("corrected")
                    .anyMatch(text -> text.endsWith(" Acme Trading"));
            click("#status [value=corrected]");
            click("#approve-shown");
            saved();
            assertThat(decisions()).contains("Acme Tradng,Acme Trading", "Nordik Foods,Nordic Foods");
        }
    }

    @Test
    void theStrengthOnlyShowsWhatWouldChange() throws Exception {
        try (Served served = review(CHECK.formatted("Buyers", "buyer", ", Overwrite: true"))) {
            assertThat(browser.texts(".outcome")).containsOnly("invalid");
            assertThat(browser.texts("#warnings").get(0)).contains("'Overwrite' shapes the file");
            click("#what-if summary");
            browser.find("#strength").sendKeys(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT);
            see("#change", "At 0.8, 2 values in 4 rows would be corrected");
            served.post("/api/runs/1/strength?strength=0", "");
            assertThat(served.run("Buyers").path("headline").asText()).isEqualTo("7 rows: 0 valid, 7 invalid");
        }
    }

    @Test
    void newValuesAndLapsedDecisionsComeUp() throws Exception {
        Files.writeString(
                folder.resolve("mine.csv"),
                "Value;Match;Note\nAcme Tradng;Acme Trading;seen\nBalticum;Baltic Logistics GmbH;asked Eva\n");
        try (Served served = review(CHECK.formatted("Buyers", "buyer", CORRECTS + ", Mappings: mine.csv"))) {
            Files.writeString(
                    folder.resolve("firms.csv"), "name\nAcme Trading Ltd\nBaltic Logistics GmbH\nNordic Foods\n");
            Files.writeString(folder.resolve("data.csv"), DATA + "Zeta;Zeta\r\n");
            assertThat(List.of(served.run("Buyers"), served.run("Buyers")))
                    .allMatch(run -> run.path("verdict").asText().equals("failed"));
            open(served, "/review?job=Buyers");
            see(line("Acme Tradng"), "Was Acme Trading, which the reference no longer has");
            click(line("Acme Tradng") + ".candidate");
            click("#fresh");
            assertThat(browser.texts("#decisions bdi")).containsExactly("Zeta");
            click("#fresh");
            click("#status [value=all]");
            browser.press(Keys.TAB);
            browser.find("#search").sendKeys("logis");
            click(line("Balticum") + "[data-does=back]");
            saved();
            assertThat(folder.resolve("mine.csv"))
                    .hasContent("Value,Match,Note,approved,rowcall_format\nAcme Tradng,Acme Trading Ltd,seen,yes,1\n");
        }
    }

    @Test
    void aDecisionThatWasMadeElsewhereIsNotOverwritten() throws Exception {
        try (Served served = review(CHECK.formatted("Buyers", "buyer", CORRECTS))) {
            String theirs = "value,match\nAcme Tradng,Nordic Foods\n";
            Files.writeString(folder.resolve("firms.name.mappings.csv"), theirs);

            click("#approve-shown");
            see(line("Acme Tradng") + "[data-part=trouble]", "changed elsewhere");
            click("#undo");
            saved();

            assertThat(decisions()).isEqualTo(theirs);
        }
    }

    @Test
    void undoBringsBackADecisionThatHasLapsed() throws Exception {
        Files.writeString(folder.resolve("firms.name.mappings.csv"), "value,match,note\nAcme Tradng,Acme Gone,mine\n");
        try (Served served = review(CHECK.formatted("Buyers", "buyer", CORRECTS))) {
            click("#approve-shown");
            click(line("Acme Tradng") + "[data-does=leave]");
            click("#undo");
            saved();

            assertThat(decisions())
                    .contains("Acme Tradng,Acme Gone,mine", "Nordik Foods,Nordic Foods")
                    .doesNotContain("Acme Holding");
        }
    }

    @Test
    void itSaysThatALaterRunFailed() throws Exception {
        try (Served served = review(CHECK.formatted("Buyers", "buyer", CORRECTS))) {
            Files.delete(folder.resolve("data.csv"));
            assertThat(served.run("Buyers").path("verdict").asText()).isEqualTo("error");
            open(served, "/review?job=Buyers");
            see(".troubles", "A later run");
        }
    }
}
