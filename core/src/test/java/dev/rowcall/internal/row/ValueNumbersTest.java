package dev.rowcall.internal.row;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueNumbersTest {
    @Test
    void numbersAsAMapWould() {
        Random random = new Random(7);
        ValueNumbers numbers = new ValueNumbers();
        Map<List<Value>, Integer> expected = new HashMap<>();
        for (int i = 0; i < 20_000; i++) {
            List<Value> values = random.ints(random.nextInt(3), 0, 90)
                    .<Value>mapToObj(n ->
                            n == 0 ? Value.NULL : n % 2 == 0 ? new Value.Int(n) : new Value.Text("é".repeat(n / 2)))
                    .toList();
            assertThat(numbers.numberIfPresent(values)).isEqualTo(expected.getOrDefault(values, -1));
            expected.putIfAbsent(values, expected.size());
            assertThat(numbers.number(values)).isEqualTo(expected.get(values));
        }
    }
}
