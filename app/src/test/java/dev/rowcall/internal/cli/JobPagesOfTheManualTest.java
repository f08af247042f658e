package dev.rowcall.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testkit.Servers;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands on the manual's pages for whole jobs run one after another, and print what the pages say. */
class JobPagesOfTheManualTest {
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```console\n\\$ rowcall ([^\n]*)\n(.*?)```");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"pull-requests", "reconcile"})
    void itsCommandsPrintWhatItSays(String page) throws IOException {
        FileUtils.copyDirectory(
                new File("../examples"), folder.resolve("examples").toFile());
        String warehouse = Servers.postgres()
                .createDatabase(Files.readString(folder.resolve("examples/pull-request/warehouse.sql")))
                .url();
        Cli cli = new Cli(folder, Map.of("WAREHOUSE", warehouse));

        assertThat(EXAMPLE.matcher(Files.readString(Path.of("../docs/" + page + ".md")))
                        .results())
                .hasSizeGreaterThan(1)
                .allSatisfy(example -> {
                    Cli.Outcome outcome = cli.run(
                            example.group(1).replace("$WAREHOUSE", warehouse).split(" "));
                    assertThat(outcome.status()).as(outcome.err()).isLessThan(2);
                    assertThat(StringUtils.normalizeSpace(outcome.out()))
                            .containsSubsequence(example.group(2)
                                    .lines()
                                    .map(StringUtils::normalizeSpace)
                                    .toList());
                });
    }
}
