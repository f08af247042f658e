package dev.rowcall.internal.watch;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.judge.KeyVerdict;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of one table that differ. They hold their rows, so only so many are tracked. */
final class Suspects {
    static final int MOST = 100_000;

    private final String table;
    private final PairReader reader;
    private final Duration maxLag;
    private final Resources resources;
    private final AtomicLong room;
    private final Consumer<WatchNews> listener;
    private final Map<RowKey, Suspect> open = new LinkedHashMap<>();

    /** Those that were drift before the table was set up anew, and have not been read since. */
    private final Map<RowKey, Boolean> inherited = new LinkedHashMap<>();

    /** {@code room} is the memory that all tables' suspects have left. */
    Suspects(
            String table,
            PairReader reader,
            Duration maxLag,
            Resources resources,
            AtomicLong room,
            Consumer<WatchNews> listener) {
        this.table = table;
        this.reader = reader;
        this.maxLag = maxLag;
        this.resources = resources;
        this.room = room;
        this.listener = listener;
    }

    /** {@code told} says whether the listener knows of its drift already. */
    void inherit(RowKey key, boolean told) {
        inherited.put(key, told);
    }

    /** What came of a look at a key. */
    enum Outcome {
        AS_BEFORE,
        MOVED,
        NO_ROOM
    }

    Outcome judge(RowKey key, Sides<List<Row>> rows, Instant began, Instant ended) {
        Optional<KeyVerdict> verdict =
                KeyVerdict.of(rows, reader.comparer, reader.setup.settings().allowed(), resources);
        Suspect known = open.get(key);
        Boolean told = inherited.remove(key);
        room.addAndGet(known == null ? 0 : known.footprint());
        if (verdict.isEmpty()) {
            open.remove(key);
            if (told != null || (known != null && known.isDrifted())) {
                listener.accept(new WatchNews.Key("healed", table, spell(key), null, null));
            }
            return Outcome.MOVED;
        }
        if (known == null && told == null && (open.size() >= MOST || room.get() <= 0)) {
            return Outcome.NO_ROOM;
        }
        Suspect suspect = known == null ? new Suspect(rows, verdict.get(), ended) : known;
        if (known != null) {
            known.seen(rows, verdict.get(), reader.comparer.columns().size(), ended);
        }
        open.put(key, suspect);
        room.addAndGet(-suspect.footprint());
        if (!suspect.isDrifted() && (told != null || !began.isBefore(suspect.due(maxLag)))) {
            suspect.drift();
            if (told == null || !told) {
                listener.accept(news(key, suspect));
            }
        }
        return suspect.isChanging() ? Outcome.MOVED : Outcome.AS_BEFORE;
    }

    private WatchNews.Key news(RowKey key, Suspect suspect) {
        return new WatchNews.Key(
                "drift",
                table,
                spell(key),
                suspect.verdict().rowClass(),
                suspect.verdict().differing().stream()
                        .map(i -> reader.readings.get(i).name())
                        .toList());
    }

    /** In the form that all equal keys share, so that a key heals under the name under which it drifted. */
    private Map<String, @Nullable String> spell(RowKey key) {
        List<Value> values = key.row().key().remaining();
        Map<String, @Nullable String> parts = new LinkedHashMap<>();
        for (int i = 0; i < values.size(); i++) {
            ColumnComparer column = reader.readings.get(i);
            Value value = values.get(i);
            parts.put(
                    column.name(),
                    value.isNull()
                            ? null
                            : column.kind() == Kind.DATE && value instanceof Value.Timestamp time
                                    ? time.local().toLocalDate().toString()
                                    : value.text());
        }
        return parts;
    }

    /** Those whose time is up, and the others that were last read before a time. */
    List<RowKey> due(Instant now, Instant pendingBefore, Instant driftedBefore) {
        return Stream.concat(
                        inherited.keySet().stream(),
                        open.entrySet().stream()
                                .filter(each -> each.getValue().isDrifted()
                                        ? each.getValue().lookedAt().isBefore(driftedBefore)
                                        : each.getValue().lookedAt().isBefore(pendingBefore)
                                                || !now.isBefore(each.getValue().due(maxLag)))
                                .map(Map.Entry::getKey))
                .toList();
    }

    Collection<Suspect> all() {
        return open.values();
    }

    long drifted() {
        return inherited.size()
                + open.values().stream().filter(Suspect::isDrifted).count();
    }

    Stream<Suspect> pending() {
        return open.values().stream().filter(suspect -> !suspect.isDrifted());
    }

    boolean knowsAllRows() {
        return inherited.isEmpty();
    }

    Stream<WatchNews.Key> examples() {
        return open.entrySet().stream()
                .filter(each -> each.getValue().isDrifted())
                .map(each -> news(each.getKey(), each.getValue()));
    }

    /** Gives up its memory, and hands its drifted keys to the table's next set-up if that has the same key. */
    void passOn(Optional<Suspects> heir) {
        open.values().forEach(suspect -> room.addAndGet(suspect.footprint()));
        Stream<RowKey> drifted = Stream.concat(
                inherited.keySet().stream(),
                open.entrySet().stream()
                        .filter(each -> each.getValue().isDrifted())
                        .map(Map.Entry::getKey));
        heir.filter(next -> next.keyColumns().equals(keyColumns()))
                .ifPresent(next -> drifted.forEach(key -> next.inherit(
                        next.reader.key(key.row().side(), key.row().values().remaining()), true)));
        open.clear();
        inherited.clear();
    }

    private List<String> keyColumns() {
        return reader.readings.stream()
                .limit(reader.comparer.identityWidth())
                .map(column -> column.name() + " " + column.kind())
                .toList();
    }
}
