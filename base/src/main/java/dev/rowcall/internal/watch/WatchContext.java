package dev.rowcall.internal.watch;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.source.Source;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * What all tables of a watch share.
 *
 * @param room the memory that suspects have left
 * @param meter counts the rows that were read by their keys
 */
record WatchContext(
        WatchSpec spec,
        Sides<Source> sources,
        Sides<SideLog> logs,
        Resources resources,
        AtomicLong room,
        Meter meter,
        Consumer<WatchNews> listener) {
    void warn(String message) {
        listener.accept(WatchNews.Warning.saying(message));
    }
}
