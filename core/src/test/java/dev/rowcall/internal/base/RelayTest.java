package dev.rowcall.internal.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RelayTest {
    @Test
    void stepsAreDoneInOrderUntilOneFails() {
        List<Integer> done = new ArrayList<>();
        try (Relay relay = new Relay()) {
            assertThatThrownBy(() -> {
                        IntStream.range(0, 50_000)
                                .forEach(i -> relay.add(() -> {
                                    if (i == 20_000) {
                                        throw Problem.data("It broke");
                                    }
                                    done.add(i);
                                }));
                        relay.finish();
                    })
                    .hasMessage("It broke");
        }
        assertThat(done).isEqualTo(IntStream.range(0, 20_000).boxed().toList());
    }
}
