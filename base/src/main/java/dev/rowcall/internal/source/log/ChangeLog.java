package dev.rowcall.internal.source.log;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.value.Value;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A database's log, which tells the keys of the rows that change, and never their values. Followers are told on a thread
 * of its own. Closing it leaves nothing on the server, but for a lasting slot that was asked for.
 */
public interface ChangeLog extends AutoCloseable {
    interface Opener {
        /** Throws {@link Unusable} if the server can be reached, and its log cannot be followed. */
        ChangeLog open(Request request) throws SQLException;
    }

    /** Which log to follow, and from where.
     *
     * @param slot what is to keep the log for a later run, where the engine needs that
     * @param from a bookmark to go on from, if the log still reaches back so far
     */
    record Request(Side side, Optional<String> slot, Optional<String> from, Cancellation cancellation) {}

    /** Its message says why, and how to change that. */
    final class Unusable extends SQLException {
        public Unusable(String reason, @Nullable Throwable cause) {
            super(reason, cause);
        }
    }

    /** The log has turned out not to go on from the bookmark. */
    final class PlaceLost extends SQLException {
        public PlaceLost(@Nullable Throwable cause) {
            super("the log no longer reaches back to where it was left", cause);
        }
    }

    interface Follower {
        /** The values are in the order of the key. */
        void changed(List<Value> key);

        /** The table may have changed in ways that the log does not tell by key. */
        void missed(String why);
    }

    /**
     * How well the log tells of one table.
     *
     * @param gap why some or all of its changes do not show, and how to change that. Empty if all do
     * @param stamp changes when something has happened to the table that the log is silent about
     */
    record Cover(String gap, String stamp) {
        public static Cover lacking(String gap) {
            return new Cover(gap, "");
        }
    }

    /** All that was committed by a time lies before a place in the log. */
    record Mark(Instant time, long place) {}

    Cover follow(Table table, List<Column> key, Follower follower) throws SQLException;

    void unfollow(Follower follower);

    /** Whether it goes on from the bookmark that it was given. */
    boolean isContinued();

    /** Once the first tables are followed. */
    void start() throws SQLException;

    /** Followers learn by its return of whatever happened to their tables beside the log. */
    Mark mark() throws SQLException;

    /** Whether the followers have been told of all before it. It fails once the log has broken off. */
    boolean hasPassed(Mark mark) throws SQLException;

    /** A transaction is in the log a moment before a query can see it. Returns when all that was told can be seen. */
    void awaitVisible() throws SQLException;

    /** For a mark that it has passed. */
    String bookmark(Mark mark);

    /** The server need keep nothing before it. */
    void release(Mark mark);

    /** What stays on the server, and how to remove it. */
    default Optional<String> leftBehind() {
        return Optional.empty();
    }

    @Override
    void close();
}
