package dev.rowcall.internal.addon;

import static dev.rowcall.testkit.DeltaFolder.column;
import static dev.rowcall.testkit.DeltaFolder.protocol;
import static dev.rowcall.testkit.DeltaFolder.remove;
import static dev.rowcall.testkit.DeltaFolder.schema;
import static dev.rowcall.testkit.DeltaFolder.struct;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.testkit.DeltaFolder;
import dev.rowcall.testkit.LoopbackProxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Setting aside the files that two versions share changes no answer. */
class SharedFilesTest {
    private static final String COLUMNS = struct(
            column("id", "long", 1), column("a", "string", 2), column("b", "string", 3), column("part", "integer", 4));

    @TempDir
    Path folder;

    private DeltaFolder log;

    @BeforeEach
    void startATable() {
        log = new DeltaFolder(folder.resolve("t"));
    }

    private String write(String name, String ids, String value) {
        new Exports(log.path())
                .write(
                        name,
                        "SELECT id::bigint AS \"col-1\", " + value
                                + " AS \"col-2\", 'b' AS \"col-3\" FROM (SELECT unnest(" + ids + ") AS id)");
        return log.add(name, "'col-4': '1'");
    }

    private static TestDiff versions(String table) {
        return TestDiff.of(table, table).with("--source-as-of", "0");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void withRepeatedAndNullKeysAndDeletions(int seed) {
        Random random = new Random(seed);
        List<String> first =
                new ArrayList<>(List.of(protocol("columnMapping", "deletionVectors"), schema(COLUMNS, "name", "part")));
        List<String> second = new ArrayList<>();
        for (int file = 0; file < 12; file++) {
            String odd = List.of("NULL", Integer.toString(random.nextInt(120)), "", "", "")
                    .get(random.nextInt(5));
            String ids = "range(" + 10 * file + ", " + (10 * file + 10) + ") || [" + odd + "]";
            String name = file + ".parquet";
            first.add(write(name, ids, "'a'"));
            second.addAll(
                    switch (file % 6) {
                        case 0 ->
                            List.of(
                                    remove(name),
                                    write(
                                            "new" + name,
                                            ids + " || [" + random.nextInt(130) + "]",
                                            "if(id % 4 = 0, 'x', 'a')"));
                        case 1 -> List.of(remove(name), log.add(name, "'col-4': '1'", log.vector(random.nextInt(10))));
                        case 2 -> List.of(log.add(name, "'col-4': '" + (1 + random.nextInt(2)) + "'"));
                        default -> List.<String>of();
                    });
        }
        log.commit(first.toArray(String[]::new));
        log.commit(second.toArray(String[]::new));

        for (List<String> options : List.of(
                List.of("--key", "id"), List.of("--key", "part,id", "--where", "id % 3 > 0"), List.<String>of())) {
            TestDiff diff = versions(log.path().toString()).with(options.toArray(String[]::new));
            List<TestDiff.Kept> screened = (seed == 1 ? diff.eagerly() : diff).keep();

            assertThat(screened.get(0).summary().toString()).contains("files in common");
            TestDiff.assertSame(screened, diff.with("--keep-equal").keep(), "shared files, " + options);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[10, 11] | [20] | in_sync 12, only_in_target 1",
                "[10, 9]  | [20] | in_sync 10",
                "[10, 11] | [11] | in_sync 11",
                "[10, NULL] | [20] | in_sync 11",
                "[10, 9000000000000000000, -9000000000000000000] | [10] | in_sync 12"
            })
    void oneDoubtfulKeyIsFound(String shared, String added, String start) {
        log.commit(
                protocol("columnMapping"),
                schema(COLUMNS, "name", "part"),
                write("a.parquet", "range(10)", "'a'"),
                write("b.parquet", shared, "'a'"));
        log.commit(write("c.parquet", added, "'a'"));
        TestDiff diff = versions(log.path().toString()).with("--key", "id");

        assertThat(diff.classes())
                .startsWith(start)
                .isEqualTo(diff.with("--keep-equal").classes());
    }

    @Test
    void aSharedFileThatIsReadInAnotherWayProvesNothing() {
        log.commit(protocol("columnMapping"), schema(COLUMNS, "name", "part"), write("a.parquet", "range(10)", "'a'"));
        log.commit(schema(COLUMNS.replace("'a'", "'c'").replace("'b'", "'a'").replace("'c'", "'b'"), "name", "part"));
        TestDiff diff = versions(log.path().toString()).with("--key", "id");

        assertThat(diff.classes()).isEqualTo("different 10");
        assertThat(diff.with("--exclude", "a,b", "--source-where", "a = 'a'", "--target-where", "a = 'a'")
                        .classes())
                .isEqualTo("only_in_source 10");
        assertThat(diff.with("--exclude", "a,b", "--source-where", "id < 4").classes())
                .isEqualTo("in_sync 4, only_in_target 6");
    }

    @Test
    void theValuesOfSharedFilesAreNotFetched() {
        String wide = "sha256(id::text) || sha256((-id)::text)";
        log.commit(
                protocol("columnMapping"),
                schema(COLUMNS, "name", "part"),
                write("large.parquet", "range(50000)", wide),
                write("small.parquet", "[-1, -2]", "'a'"));
        log.commit(remove("small.parquet"), write("other.parquet", "[-1, -3]", "'x'"));
        try (Bucket bucket = new Bucket()) {
            String url = bucket.upload(log.path());
            try (LoopbackProxy proxy = bucket.proxy()) {
                assertThat(versions(url).classes())
                        .isEqualTo("in_sync 50000, different 1, only_in_source 1, only_in_target 1");
                assertThat(proxy.bytesMoved())
                        .isLessThan(log.path().resolve("large.parquet").toFile().length() / 4);
            }
        }
    }
}
