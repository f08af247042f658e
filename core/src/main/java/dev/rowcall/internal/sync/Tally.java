package dev.rowcall.internal.sync;

import dev.rowcall.internal.base.Words;

/** How many rows a repair changes. */
public record Tally(long inserts, long updates, long deletes) {
    static final Tally NONE = new Tally(0, 0, 0);

    static Tally of(Action action, long rows) {
        return new Tally(
                action == Action.INSERT ? rows : 0,
                action == Action.UPDATE ? rows : 0,
                action == Action.DELETE ? rows : 0);
    }

    long count(Action action) {
        return switch (action) {
            case INSERT -> inserts;
            case UPDATE -> updates;
            case DELETE -> deletes;
        };
    }

    Tally plus(Tally other) {
        return new Tally(inserts + other.inserts, updates + other.updates, deletes + other.deletes);
    }

    public long total() {
        return inserts + updates + deletes;
    }

    public String words() {
        return Words.count(inserts, "insert") + ", " + Words.count(updates, "update") + ", "
                + Words.count(deletes, "delete");
    }
}
