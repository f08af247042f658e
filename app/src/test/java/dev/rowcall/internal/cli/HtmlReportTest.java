package dev.rowcall.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.browser.Browser;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

class HtmlReportTest {
    private static final String KEYS = ".rows tbody th, .rows .key";
    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        browser = new Browser();
    }

    @AfterAll
    static void stop() {
        browser.close();
    }

    @AfterEach
    void thePageRanCleanlyAndFetchedNothing() {
        browser.useMedia("screen");
        assertThat(browser.complaints()).isEmpty();
        assertThat(browser.driver().executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    private void open(String source, String target) {
        Cli cli = new Cli(folder);
        cli.write("a.csv", source);
        cli.write("b.csv", target);
        cli.run("diff", "a.csv", "b.csv", "-k", "id", "--report", "r.html");
        browser.open(folder.resolve("r.html"));
    }

    private void openShop() {
        ShopFiles.diff(new Cli(folder), "--report", "r.html");
        browser.open(folder.resolve("r.html"));
    }

    @Test
    void opensWithTheVerdictTheGapsAndTheCauses() {
        openShop();

        assertThat(browser.texts("h1")).containsExactly("Error");
        assertThat(browser.texts("main > .notices b"))
                .containsExactly("Error", "Missing table", "Missing column", "Skipped");
        assertThat(browser.texts(".legend li"))
                .containsExactly("3 in sync", "4 different", "1 only in source", "1 only in target");
        assertThat(browser.texts(".shared li").get(0))
                .contains("3 values", "target has a trailing space", "orders.ship_city (2)");
        assertThat(browser.texts("#causes code")).contains("--rule ship_city=trim");
        assertThat(browser.texts("#tables .verdict"))
                .containsExactly("Error", "Out of sync", "Out of sync", "Skipped", "In sync");
        List<Integer> bars = browser.driver().findElements(By.cssSelector("#causes .bar")).stream()
                .map(bar -> bar.getRect().getWidth())
                .toList();
        assertThat(bars.get(1)).isBetween(2 * bars.get(0) - 2, 2 * bars.get(0) + 2);
    }

    @Test
    void marksChangedCharactersAndShowsInvisibleOnes() {
        open(
                "id,v\n1,Act \\ One \\ Two\n2,a b\n3,x\n4,\"one\ntwo\"\n",
                "id,v\n1,Act  One  Two\n2,a\u00A0b\n3,\n4,\"one\r\ntwo \"\n");

        assertThat(browser.texts(".source mark:not(:empty)")).containsExactly("\\", "\\", "·", "x");
        assertThat(browser.texts(".target mark:not(:empty)")).containsExactly("<U+00A0>", "NULL", "␍", "·");
    }

    @Test
    void listsDuplicateAndNullKeysWithTheirSides() {
        open("id,v\n1,a\n1,b\n,c\n", "id,v\n1,a\n");

        assertThat(browser.texts("[data-class=duplicate] .name")).containsExactly("source", "source", "target");
        assertThat(browser.texts("[data-class=null_key] td")).containsExactly("source", "NULL", "c");
    }

    @Test
    void usersTextStaysText() {
        String markup = "</script></style><b id=\"x\" class='y'>&amp;";
        String table = Sql.name(markup);
        String create = "CREATE TABLE other (id INTEGER PRIMARY KEY); CREATE TABLE " + table + " (id TEXT PRIMARY KEY, "
                + table + " TEXT); INSERT INTO " + table + " VALUES (" + Sql.text(markup) + ", ";
        ShopFiles.sqlite(folder.resolve("<i>a.sqlite"), create + Sql.text(markup) + ")");
        ShopFiles.sqlite(folder.resolve("b.sqlite"), create + "'Z')");
        new Cli(folder).run("diff", "<i>a.sqlite", "b.sqlite", "--where", "id <> '<i>'", "--report", "r.html");
        browser.open(folder.resolve("r.html"));

        assertThat(browser.texts(".differences tbody tr > *")).containsExactly(markup, markup, markup, "Z");
        assertThat(browser.texts("#tables a")).containsExactly(markup);
        assertThat(browser.texts("#x, i")).isEmpty();
        assertThat(browser.driver().getTitle()).contains("<i>a.sqlite");
    }

    @Test
    void filtersAndSearchesFromTheKeyboard() {
        open(
                "id,name,size,note\n1,Ann,1,Zoë\n2,Bob,2,-\n3,Cy,3,-\n",
                "id,name,size,note\n1,Anne,1,Zoë\n2,Bob,5,-\n4,Di,4,-\n");
        assertThat(browser.texts(KEYS)).containsExactly("1", "2", "3", "4");

        browser.tabTo("#causes a[data-column='2']");
        browser.press(Keys.ENTER);
        assertThat(browser.texts(KEYS)).containsExactly("2");

        browser.tabTo("[name=column]");
        browser.press(Keys.HOME);
        browser.tabTo("[name=class]");
        browser.press(Keys.END);
        assertThat(browser.texts(KEYS)).containsExactly("4");
        assertThat(browser.texts(".status")).containsExactly("Filtered: 1 of 4 on this page");

        browser.press(Keys.HOME);
        assertThat(browser.texts(".equal")).isEmpty();
        browser.tabTo("[name=search]");
        browser.press("zoë");
        assertThat(browser.texts(KEYS)).containsExactly("1");
        assertThat(browser.texts(".equal")).containsExactly("size 1 note Zoë");
    }

    @Test
    void thePartThatItHoldsCoversEveryClassAndColumn() {
        open(
                ShopFiles.csv("id,common,rare", 3000, id -> "a,x") + "3001,a,x\n",
                ShopFiles.csv("id,common,rare", 3000, id -> id == 2999 ? "b,y" : "b,x"));

        assertThat(browser.texts(".pair .partial").get(0)).contains("holds 1,002 of these 3,001 rows");
        assertThat(browser.texts(KEYS)).hasSize(51).endsWith("50", "3001");

        browser.find(".more").click();
        assertThat(browser.texts(KEYS)).hasSize(551);

        browser.useMedia("print");
        assertThat(browser.texts(KEYS)).hasSize(1002);
        assertThat(browser.texts(".tools, .more")).isEmpty();

        browser.useMedia("screen");
        browser.find("#causes a[data-column='2']").click();
        assertThat(browser.texts(KEYS)).containsExactly("2999");
    }

    @Test
    void aChangeDeepInALongValueIsInView() {
        String half = "z".repeat(50_000);
        open("id,v\n1," + half + "A" + half + "\n", "id,v\n1," + half + "B" + half + "\n");

        assertThat(browser.texts(".target mark")).containsExactly("B");
        assertThat(browser.texts(".target").get(0))
                .startsWith("… 49,960 characters …")
                .hasSizeLessThan(200);
    }
}
