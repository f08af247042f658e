package dev.rowcall.internal.watch;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.log.ChangeLog;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** One side's log, opened again whenever it breaks off. While there is none, its tables are swept. */
final class SideLog implements AutoCloseable {
    private static final Duration AFTER_AN_OUTAGE = Duration.ofSeconds(1);
    private static final Duration AFTER_A_REFUSAL = Duration.ofMinutes(1);

    private final Side side;
    private final Source source;
    private final WatchSpec spec;
    private final Cancellation cancellation;
    private Optional<ChangeLog> log = Optional.empty();
    private Optional<String> refusal = Optional.empty();
    private Optional<String> outage = Optional.empty();
    private Optional<String> leftBehind = Optional.empty();
    private Optional<String> bookmark = Optional.empty();
    private Optional<ChangeLog.Mark> awaited = Optional.empty();
    private Optional<Passed> passed = Optional.empty();
    private Instant nextAttempt = Instant.MIN;
    private boolean triedBefore;

    /** A mark before which every change has been told. */
    record Passed(ChangeLog.Mark mark, String bookmark) {}

    SideLog(Side side, Source source, WatchSpec spec, Cancellation cancellation) {
        this.side = side;
        this.source = source;
        this.spec = spec;
        this.cancellation = cancellation;
    }

    /** Before it is first opened. */
    void goOnFrom(String earlier) {
        bookmark = Optional.of(earlier).filter(text -> !text.isEmpty());
    }

    /**
     * Unless it is open, or was tried a moment ago.
     *
     * @param follow has every table followed anew. It is told whether the log goes on with no gap
     */
    void keepOpen(Consumer<Boolean> follow) {
        if (log.isPresent() || Instant.now().isBefore(nextAttempt)) {
            return;
        }
        boolean first = !triedBefore;
        triedBefore = true;
        try {
            open(follow);
        } catch (ChangeLog.Unusable e) {
            close();
            refuse(String.valueOf(e.getMessage()), first, follow);
        } catch (ChangeLog.PlaceLost e) {
            close();
            bookmark = Optional.empty();
            keepOpen(follow);
        } catch (SQLException e) {
            if (first && !Problem.isOutage(failure(e))) {
                throw failure(e);
            }
            breakOff(e);
        }
    }

    private void open(Consumer<Boolean> follow) throws SQLException {
        if (spec.feed() == WatchSpec.Feed.SWEEP || source.changeLog().isEmpty()) {
            throw new ChangeLog.Unusable(
                    spec.feed() == WatchSpec.Feed.SWEEP
                            ? "--feed sweep asks for it"
                            : source.origin().address().isEmpty()
                                    ? "a log is followed only where the place is a URL"
                                    : "Rowcall reads no log of "
                                            + source.origin().engine(),
                    null);
        }
        Cancellation slow = new Cancellation();
        slow.onCancel(() -> cancellation.tellWait("Waiting for the log of "
                + source.origin().label() + ". A new slot waits for the transactions that are writing there"));
        ChangeLog opened;
        try (Cancellation.Hook unused = slow.cancelAfter(Optional.of(Duration.ofSeconds(5)))) {
            opened = source.changeLog().get().open(new ChangeLog.Request(side, spec.slot(), bookmark, cancellation));
        }
        log = Optional.of(opened);
        leftBehind = opened.leftBehind();
        passed = passed.filter(unused -> opened.isContinued());
        follow.accept(opened.isContinued());
        if (log.isPresent()) {
            opened.start();
            refusal = Optional.empty();
            outage = Optional.empty();
        }
    }

    private void refuse(String reason, boolean first, Consumer<Boolean> follow) {
        boolean demanded = spec.feed() == WatchSpec.Feed.LOG
                || (spec.slot().isPresent() && source.origin().engine().equals("postgresql"));
        if (demanded && first) {
            throw Problem.usage("Cannot follow the log of the " + side.label() + ", "
                    + source.origin().label() + ": " + reason);
        }
        boolean isNews = refusal.isEmpty();
        refusal = Optional.of(reason);
        outage = Optional.empty();
        bookmark = Optional.empty();
        passed = Optional.empty();
        nextAttempt = Instant.now().plus(AFTER_A_REFUSAL);
        if (isNews) {
            follow.accept(false);
        }
    }

    private void breakOff(SQLException cause) {
        cancellation.check();
        close();
        bookmark = bookmark.filter(unused -> !(cause instanceof ChangeLog.PlaceLost));
        outage = Optional.of(Problem.describe(failure(cause)));
        nextAttempt = Instant.now().plus(AFTER_AN_OUTAGE);
    }

    private Problem failure(SQLException cause) {
        return Problem.of("Cannot follow the log of " + source.origin().label(), cause);
    }

    /** Empty while the log is broken off, so that nothing can be said. */
    Optional<ChangeLog.Cover> follow(PairSetup setup, ChangeLog.Follower follower) {
        Table table = setup.selections().get(side).table();
        if (log.isEmpty()) {
            return refusal.map(ChangeLog.Cover::lacking);
        }
        if (!setup.mapping().keyed() || (table.form() != Table.Form.TABLE && table.form() != Table.Form.LOOSE_TABLE)) {
            return Optional.of(ChangeLog.Cover.lacking(
                    setup.mapping().keyed()
                            ? "only a table's own rows show in the log"
                            : "the table has no key. Give one with --key"));
        }
        return ask(open -> open.follow(table, setup.mapping().keyOf(side), follower));
    }

    void unfollow(ChangeLog.Follower follower) {
        log.ifPresent(open -> open.unfollow(follower));
    }

    /** Notes whether the last mark has been passed. All keys before it can be taken from then on. */
    void catchUp() {
        awaited.ifPresent(mark -> ask(open -> {
            if (open.hasPassed(mark)) {
                passed = Optional.of(new Passed(mark, open.bookmark(mark)));
                bookmark = passed.map(Passed::bookmark);
                awaited = Optional.empty();
            }
            return mark;
        }));
    }

    void mark() {
        awaited = awaited.or(() -> ask(ChangeLog::mark));
    }

    void awaitVisible() {
        ask(open -> {
            open.awaitVisible();
            return open;
        });
    }

    private interface Question<T> {
        T ask(ChangeLog open) throws SQLException;
    }

    private <T> Optional<T> ask(Question<T> question) {
        try {
            return log.isEmpty() ? Optional.empty() : Optional.of(question.ask(log.get()));
        } catch (SQLException e) {
            breakOff(e);
            return Optional.empty();
        }
    }

    Optional<Passed> passed() {
        return passed;
    }

    /** Once no later run can need what lies before. */
    void release(Passed place) {
        log.ifPresent(open -> open.release(place.mark()));
    }

    /** Why a log that should be there is not. */
    Optional<String> trouble() {
        return outage.or(() -> refusal.filter(unused -> spec.feed() == WatchSpec.Feed.LOG)
                .map(reason -> "Cannot follow the log of the " + side.label() + ": " + reason));
    }

    Optional<String> leftBehind() {
        return leftBehind.map(what -> "On " + source.origin().label() + " stays " + what);
    }

    @Override
    public void close() {
        log.ifPresent(ChangeLog::close);
        log = Optional.empty();
        awaited = Optional.empty();
    }
}
