package dev.rowcall.internal.watch;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.result.Counts;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.RowStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a watch tells as it goes. The names of the components are its JSON. */
public sealed interface WatchNews {
    String event();

    /**
     * A table has been compared as a whole.
     *
     * @param feed log or sweep
     * @param sweptBecause for each side that is swept, why, and how to turn its log on
     * @param reason why it needed a further one
     */
    record Baseline(
            String event,
            String table,
            Sides<String> feed,
            Map<String, String> sweptBecause,
            Counts counts,
            @Nullable String reason)
            implements WatchNews {}

    /** The event is drift, or healed. */
    record Key(
            String event,
            String table,
            Map<String, @Nullable String> key,
            @JsonProperty("class") @Nullable RowStatus rowClass,
            @Nullable List<String> columns)
            implements WatchNews {
        public String keyText() {
            return key.entrySet().stream()
                    .map(part -> part.getKey() + "=" + Objects.toString(part.getValue(), "NULL"))
                    .collect(joining(" "));
        }
    }

    record Warning(String event, String message) implements WatchNews {
        static Warning saying(String message) {
            return new Warning("warning", message);
        }
    }

    /** Where the watch stands.
     *
     * @param checked keys that were read again
     * @param currentAsOf every change before it has been looked at. Absent until each table has a baseline
     * @param verdict what it would end with: out_of_sync with any drift, else error while it is not sure of everything
     * @param troubles why it is not current, or what the target lacks
     * @param examples some of the drifted keys
     */
    record Status(
            String event,
            long checked,
            long pending,
            long drifted,
            @Nullable String currentAsOf,
            long rowsRead,
            DiffVerdict verdict,
            List<String> troubles,
            @JsonIgnore List<Key> examples)
            implements WatchNews {
        public Optional<Duration> lag(Instant now) {
            return Optional.ofNullable(currentAsOf).map(time -> Duration.between(Instant.parse(time), now));
        }

        Status doubted(String trouble) {
            return new Status(
                    event,
                    checked,
                    pending,
                    drifted,
                    currentAsOf,
                    rowsRead,
                    verdict == DiffVerdict.IN_SYNC ? DiffVerdict.ERROR : verdict,
                    Stream.concat(troubles.stream(), Stream.of(trouble)).toList(),
                    examples);
        }

        /** As in "1,200 changes checked, 3 pending, 0 drifted". */
        public String counts() {
            return Words.count(checked, "change") + " checked, " + Words.number(pending) + " pending, "
                    + Words.number(drifted) + " drifted";
        }
    }
}
