package dev.rowcall;

import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.watch.WatchNews;
import dev.rowcall.internal.watch.WatchText;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that a watch tells as it goes. */
public final class WatchEvent {
    private final WatchNews news;

    /** What it tells. */
    public enum Type {
        BASELINE,
        DRIFT,
        HEALED,
        WARNING,
        STATUS
    }

    WatchEvent(WatchNews news) {
        this.news = news;
    }

    public Type type() {
        return Type.valueOf(news.event().toUpperCase(Locale.ROOT));
    }

    /** The source's name, for a baseline, drift and healing. */
    public Optional<String> table() {
        return news instanceof WatchNews.Key key
                ? Optional.of(key.table())
                : news instanceof WatchNews.Baseline baseline ? Optional.of(baseline.table()) : Optional.empty();
    }

    /** For drift and healing: the key's values as text, by the source's names. A NULL is null. */
    public Map<String, @Nullable String> key() {
        return news instanceof WatchNews.Key key ? Collections.unmodifiableMap(key.key()) : Map.of();
    }

    /** For drift. */
    public Optional<RowClass> rowClass() {
        return news instanceof WatchNews.Key key
                ? Optional.ofNullable(key.rowClass()).map(found -> RowClass.valueOf(found.name()))
                : Optional.empty();
    }

    public Optional<WatchStatus> status() {
        return news instanceof WatchNews.Status status ? Optional.of(new WatchStatus(status)) : Optional.empty();
    }

    /** As {@code rowcall watch --format jsonl} prints it. */
    public String toJson() {
        return WatchText.json(news);
    }

    /** As {@code rowcall watch} prints it. */
    @Override
    public String toString() {
        return String.join("\n", WatchText.lines(news, Terminal.PLAIN));
    }
}
