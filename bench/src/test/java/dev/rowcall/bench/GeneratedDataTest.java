package dev.rowcall.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.bench.Table.Contents;
import dev.rowcall.bench.Table.KeyType;
import dev.rowcall.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratedDataTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "10, PLAIN, BIGINT",
        "19000, PLAIN, BIGINT",
        "41000, PLAIN, TEXT",
        "41000, SHUFFLED, BIGINT",
        "21000, EQUAL, BIGINT",
        "21000, ALL_DIFFERENT, BIGINT"
    })
    void filesDifferAsTheExpectedCountsSay(long rows, Contents contents, KeyType key) throws IOException {
        Table table = new Table(rows, contents, key);
        Map<String, String> source = linesByKey(table.source());
        Map<String, String> target = linesByKey(table);

        long shared = source.keySet().stream().filter(target::containsKey).count();
        long equal =
                source.entrySet().stream().filter(target.entrySet()::contains).count();
        assertThat(source).hasSize((int) rows);
        assertThat(new Counts(equal, shared - equal, source.size() - shared, target.size() - shared))
                .isEqualTo(table.expectedCounts());
    }

    @Test
    void oneRowInTwoThousandDiffers() {
        assertThat(new PlantedDifferences(5_000_000).counts()).isEqualTo(new Counts(4_997_750, 2_000, 250, 250));
    }

    @Test
    void onlyShuffledRowsAreOutOfOrder() throws IOException {
        assertThat(keys(Contents.PLAIN)).isSorted().isNotEqualTo(keys(Contents.SHUFFLED));
    }

    @Test
    void bothEnginesHoldTheSameValues() {
        Table table = new Table(2_000, Contents.PLAIN, KeyType.BIGINT);
        String query = """
                SELECT id, customer_id, quantity, amount, CAST(weight AS decimal(12, 6)), city, note, due_on,
                    %s, CASE WHEN paid THEN 1 ELSE 0 END
                FROM orders ORDER BY id
                """;

        assertThat(new MariaDbStore(Servers.mariaDb(), csv())
                        .database(table)
                        .query(query.formatted("CAST(created_at AS char)")))
                .hasSize(2_000)
                .isEqualTo(new PostgresStore(Servers.postgres(), csv())
                        .database(table)
                        .query(query.formatted("to_char(created_at, 'YYYY-MM-DD HH24:MI:SS.US')")));
    }

    private FileStore csv() {
        return new FileStore(folder, "csv");
    }

    private List<Long> keys(Contents contents) throws IOException {
        return lines(new Table(5_000, contents, KeyType.BIGINT)).stream()
                .map(line -> Long.valueOf(key(line)))
                .toList();
    }

    private Map<String, String> linesByKey(Table table) throws IOException {
        return lines(table).stream().collect(Collectors.toMap(GeneratedDataTest::key, line -> line));
    }

    private List<String> lines(Table table) throws IOException {
        return Files.readAllLines(csv().file(table)).stream().skip(1).toList();
    }

    private static String key(String line) {
        return line.substring(0, line.indexOf(','));
    }
}
