package dev.rowcall.internal.watch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.report.Visible;
import dev.rowcall.internal.report.Wording;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.SummaryJson;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A watch's news for people and for programs. */
public final class WatchText {
    private WatchText() {}

    public static String json(WatchNews news) {
        return SummaryJson.compact(news);
    }

    public static List<String> lines(WatchNews news, Terminal terminal) {
        if (news instanceof WatchNews.Baseline baseline) {
            return Stream.concat(
                            Stream.of(Visible.text(baseline.table()) + ": baseline of "
                                    + Wording.sizes(baseline.counts()) + ": " + Wording.of(baseline.counts()) + ". "
                                    + (baseline.sweptBecause().isEmpty()
                                            ? "Following both logs"
                                            : "Source: " + baseline.feed().source() + ", target: "
                                                    + baseline.feed().target())),
                            baseline.sweptBecause().entrySet().stream()
                                    .map(gap -> "  The " + gap.getKey() + " is swept, since "
                                            + Visible.text(gap.getValue())))
                    .toList();
        }
        if (news instanceof WatchNews.Key key) {
            RowStatus rowClass = key.rowClass();
            return List.of((rowClass == null ? terminal.good("healed") : terminal.bad("drift ")) + " "
                    + Visible.text(key.table() + " " + key.keyText() + (rowClass == null ? "" : ": " + how(key))));
        }
        return List.of(
                news instanceof WatchNews.Status status
                        ? status(status)
                        : Visible.text(((WatchNews.Warning) news).message()));
    }

    /** For drift, as in "different in total". */
    public static String how(WatchNews.Key key) {
        List<String> columns = requireNonNullElse(key.columns(), List.of());
        return Wording.of(requireNonNull(key.rowClass())) + (columns.isEmpty() ? "" : " in " + Names.list(columns));
    }

    public static String status(WatchNews.Status status) {
        return status.counts() + "; "
                + Optional.ofNullable(status.currentAsOf())
                        .map(time -> "current as of " + Instant.parse(time).truncatedTo(ChronoUnit.SECONDS))
                        .orElse("not current");
    }

    /** What it says as it ends. */
    public static String conclusion(WatchNews.Status status) {
        return switch (status.verdict()) {
                    case IN_SYNC -> "In sync";
                    case OUT_OF_SYNC -> "Out of sync";
                    default -> status.pending() > 0 ? "Not settled" : "Not current";
                }
                + ": " + status(status);
    }
}
