package dev.rowcall.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.browser.Browser;
import dev.rowcall.internal.cli.Cli;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The server's pages, in a real browser. */
class PagesTest {
    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void openBrowser() {
        browser = new Browser();
    }

    @AfterAll
    static void closeBrowser() {
        browser.close();
    }

    /** Waits until the page shows the text there, and htmx has nothing left to do. */
    private static void see(String selector, String text) throws InterruptedException {
        Patience.until(() -> browser.texts(selector).stream().anyMatch(shown -> shown.contains(text))
                && browser.texts(".htmx-request, .htmx-settling, .htmx-added").isEmpty());
    }

    @Test
    void aComparisonIsSetUpRunReviewedAndRepaired() throws Exception {
        Database source = Servers.postgres()
                .createDatabase(
                        "CREATE TABLE customer (id int PRIMARY KEY, full_name text, note text)",
                        "INSERT INTO customer VALUES (1, 'Ann', 'a'), (2, '<b>Bo</b>', 'b'), (3, 'Cy', 'c'), (4, 'Di', 'd')",
                        "CREATE TABLE scratch (id int)",
                        "INSERT INTO scratch VALUES (1)");
        Database target = Servers.mariaDb()
                .createDatabase(
                        "CREATE TABLE Customer (Id int PRIMARY KEY, Label text, Note text)",
                        "INSERT INTO Customer VALUES (1, 'Ann', 'x'), (2, 'Bo', 'x'), (3, 'CY', 'x')",
                        "CREATE TABLE Scratch (Id int)");
        String project = "Data sources:\n- {Name: old, Url: '%s'}\n- {Name: new, Url: '%s'}\n"
                .formatted(source.url(), target.url());
        try (Served served = new Served(folder, project, "2026-01-01T00:00:00Z", true)) {
            browser.driver().get(served.link());
            assertThat(browser.driver().getCurrentUrl()).doesNotContain(Served.TOKEN);
            browser.find(".empty a").click();
            browser.find("[name=source] [value=old]").click();
            browser.find("[name=target] [value=new]").click();
            see("#t0-columns", "no partner for full_name");
            browser.find("#t1-on").click();
            see("#t1-columns", "not compared");
            browser.find("#t0-columns summary").click();
            browser.find("#t0-columns input[value=full_name] + select [value='=Label']")
                    .click();
            Patience.until(() -> !browser.texts("#t0-columns summary").get(0).contains("no partner"));
            see("#t0-columns", "key id");
            browser.find("#t0-columns input[value=note] + select [value='-']").click();
            Patience.until(() -> String.valueOf(
                            browser.driver().executeScript("return document.getElementById('yaml').textContent"))
                    .contains("Exclude"));
            browser.find("[name=name]").sendKeys("Move", Keys.ENTER);

            see("#rows", "<b>Bo</b>");
            assertThat(browser.texts("#tables tbody th"))
                    .singleElement()
                    .asString()
                    .startsWith("customer");
            assertThat(browser.texts(".tabs button")).containsExactly("Different 2", "Only in source 1");
            browser.tabTo("[aria-label='Repair the row 2']");
            browser.press(Keys.SPACE);
            browser.find("#tab-only_in_source").click();
            see("#rows", "Di");
            browser.find("[aria-label='Repair the row 4']").click();
            see("#picked", "2 rows");
            browser.find("#picks button").click();
            see("pre.script", "'<b>Bo</b>'");
            assertThat(browser.texts("pre.script").get(0)).contains("'Di'").doesNotContain("'Cy'");

            browser.find("#apply").click();
            browser.driver().switchTo().alert().accept();
            see("#script", "checked and committed");
            assertThat(target.query("SELECT Label FROM Customer ORDER BY Id").toString())
                    .isEqualTo("[[Ann], [<b>Bo</b>], [CY], [Di]]");

            browser.find("[aria-label='Run again: Move']").click();
            see("#tables", "2 healed");
            assertThat(browser.texts(".change")).containsExactlyInAnyOrder("2 healed", "1 still there");
            assertThat(browser.complaints()).isEmpty();
        }
        try (Stream<Path> saved = Files.list(folder.resolve(".rowcall/comparisons"))) {
            Cli.Outcome rerun =
                    new Cli(folder).run("run", saved.findFirst().orElseThrow().toString());
            assertThat(rerun.out()).contains("Move", "1 different");
        }
    }

    @Test
    void aRemappedValueIsRememberedAfterARestart() throws Exception {
        Files.writeString(folder.resolve("data.csv"), "type\nRenewal\nRenewl\nStopped\n");
        Files.writeString(folder.resolve("types.csv"), "type\nRenewal\nCancellation\n");
        String project =
                "Reference checks:\n- {Name: Types, Data: data.csv, Reference: types.csv, Column: type, Correct: true}\n";
        try (Served served = new Served(folder, project)) {
            browser.driver().get(served.link());
            browser.find("[aria-label='Run: Types']").click();
            see("#values", "Stopped");
            browser.find("[aria-label='Match for Stopped']").sendKeys("Nothing like it", Keys.ENTER);
            see("#trouble", "Nothing like it");
            assertThat(browser.complaints()).isNotEmpty().allMatch(complaint -> complaint.contains("400"));

            browser.find("[aria-label='Match for Stopped']").clear();
            browser.find("[aria-label='Match for Stopped']").sendKeys("Cancellation", Keys.ENTER);
            see("#values .outcome", "approved");
            assertThat(browser.texts("#mappings .verdict")).containsExactly("Passed");
        }
        try (Served again = new Served(folder, project)) {
            assertThat(again.run("Types").path("verdict").asText()).isEqualTo("passed");
            assertThat(again.send("GET", "/api/runs/2/mappings.csv", "").body())
                    .containsPattern("Stopped,.*Cancellation");
        }
    }
}
