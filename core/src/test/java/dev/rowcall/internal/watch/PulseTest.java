package dev.rowcall.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.testkit.Patience;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class PulseTest {
    @Test
    void aWatchThatFallsSilentIsNoLongerInSync() throws InterruptedException {
        List<WatchNews> told = new CopyOnWriteArrayList<>();
        WatchNews.Status sound = new WatchNews.Status(
                "status", 1, 0, 0, Instant.now().toString(), 2, DiffVerdict.IN_SYNC, List.of(), List.of());
        try (Pulse pulse = new Pulse(told::add, Duration.ofSeconds(1))) {
            pulse.accept(sound);
            Patience.until(() -> told.size() >= 3);
        }
        assertThat(told.get(1)).isInstanceOf(WatchNews.Warning.class);
        assertThat(told.get(2))
                .isInstanceOfSatisfying(
                        WatchNews.Status.class,
                        status -> assertThat(status.verdict()).isEqualTo(DiffVerdict.ERROR));
    }
}
