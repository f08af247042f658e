package dev.rowcall.internal.row;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CoupleLogTest {
    private static Row row(Side side, List<Value> values, int key) {
        RowBuilder packed = new RowBuilder(unused -> {});
        values.forEach(packed::put);
        int keyStart = packed.length();
        packed.putInteger(key);
        return Row.of(side, packed, keyStart, false);
    }

    private static Value text(Random random) {
        return new Value.Text("a".repeat(random.nextInt(20)) + (random.nextInt(500) == 0 ? "b".repeat(50_000) : ""));
    }

    private static List<Object> contents(Row row) {
        return List.of(row.side(), row.values().remaining(), row.key().remaining(), row.hash());
    }

    @Test
    void couplesComeBackWholeFromMemoryAndDisk() {
        Random random = new Random(21);
        List<List<Object>> added = new ArrayList<>();
        List<List<Object>> found = new ArrayList<>();
        try (Scratch scratch = Scratch.temporary();
                Spill spill = new Spill(scratch, 100_000)) {
            CoupleLog log = new CoupleLog(spill);
            for (int key = 0; key < 3000; key++) {
                List<Value> values =
                        Stream.generate(() -> text(random)).limit(4).toList();
                Row source = row(Side.SOURCE, values, key);
                Row target = row(
                        Side.TARGET,
                        values.stream()
                                .map(value -> random.nextInt(4) == 0 ? text(random) : value)
                                .toList(),
                        key);
                log.add(source, target);
                added.addAll(List.of(contents(source), contents(target)));
            }
            log.forEach((source, target) -> found.addAll(List.of(contents(source), contents(target))));
        }
        assertThat(found).isEqualTo(added);
    }
}
