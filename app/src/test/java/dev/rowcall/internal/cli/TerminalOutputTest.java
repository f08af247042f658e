package dev.rowcall.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.report.Terminal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TerminalOutputTest {
    @TempDir
    Path folder;

    @Test
    void oneCauseIsSummedOverTables() {
        assertThat(ShopFiles.diff(new Cli(folder)).out()).contains("""
                Why values differ
                  3  whitespace: target has a trailing space, in orders.ship_city (2), customer.city (1)
                """);
    }

    @Test
    void anOptionIsQuotedForTheShell() {
        Cli cli = new Cli(folder);
        cli.write("a.csv", "id,First Name\n1,ann\n");
        cli.write("b.csv", "id,First Name\n1,ANN\n");
        assertThat(cli.run("diff", "a.csv", "b.csv", "-k", "id").out())
                .contains("(accept with --rule 'First Name=ignore-case')");
    }

    @Test
    void everyLineFitsTheScreen() {
        Cli cli = new Cli(folder);
        ShopFiles.diff(cli, "-o", "shop.rowcall");
        String header = "id,顧客の住所とその他の連絡先について,a_rather_long_name_for_a_column_of_text\n";
        String wide = "東京都千代田区スーパー🙂".repeat(8);
        cli.write(
                "a.csv",
                header + "1," + wide + "一" + wide + ",x\n2," + wide + "," + wide + "\n2,,\n,a,b\n3," + wide + ",c\n");
        cli.write("b.csv", header + "1," + wide + "二" + wide + "," + wide + "\n");
        cli.run("diff", "a.csv", "b.csv", "-k", "id", "-o", "wide.rowcall");

        for (Terminal terminal : List.of(new Terminal(40, false), new Terminal(47, true), new Terminal(80, false))) {
            for (String command :
                    List.of("shop.rowcall", "shop.rowcall --limit 4", "wide.rowcall", "wide.rowcall --limit 9")) {
                String out = cli.run(terminal, new Cancellation(), ("show " + command).split(" ", -1))
                        .out();
                assertThat(out).contains(command.startsWith("wide") ? "二" : "Leeds");
                // What is meant to be copied is never broken.
                assertThat(out.lines().filter(line -> !line.contains("rowcall show") && !line.contains("accept with")))
                        .allSatisfy(line ->
                                assertThat(Terminal.cells(line)).as(line).isLessThanOrEqualTo(terminal.width()));
            }
        }
    }

    @Test
    void aValueCannotCommandTheTerminal() {
        Cli cli = new Cli(folder);
        cli.write("a.csv", "id,v\u001b\n1,\u001b[2J\n2,\u202Eabc\n");
        cli.write("b.csv", "id,v\u001b\n1,x\n");
        assertThat(cli.run("diff", "a.csv", "b.csv", "-k", "id").out())
                .contains("<U+001B>[2J", "<U+202E>abc")
                .doesNotContain("\u001b", "\u202E");
    }
}
