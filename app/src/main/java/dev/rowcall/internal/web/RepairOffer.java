package dev.rowcall.internal.web;

import dev.rowcall.Internals;
import dev.rowcall.Repair;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.repair.RepairJob;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.Summary;
import io.javalin.http.ForbiddenResponse;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The repair of what is ticked in a result. */
public record RepairOffer(Review review, Parameters given) {
    private static final long MOST_PREVIEWED = 100_000;

    /** A file, a query or a view has no rows to change, and a halted pair holds only some of its differences. */
    public static boolean isFor(PairSummary pair) {
        PairDetails details = pair.details();
        return details != null
                && details.reconciledBy() == null
                && pair.verdict() == DiffVerdict.OUT_OF_SYNC
                && pair.counts().unequal() > 0
                && Set.of(Table.Form.TABLE, Table.Form.LOOSE_TABLE)
                        .contains(details.forms().target());
    }

    public static boolean addsStructure(Summary summary) {
        return summary.structurePlan() != null
                && !summary.structurePlan().changes().isEmpty();
    }

    /** Tells a result from another that was later written to the same file, in which the same numbers mean other rows. */
    public static String stamp(Summary summary) {
        return summary.started() + "-" + summary.seconds();
    }

    /** For the picks in the parameter {@code pick}: each a pair's number, or {@code pair:row}. With none, for everything. */
    Repair repair() {
        Summary summary = review.open(ResultFile::summary);
        if (given.text("stamp").filter(stamp -> !stamp.equals(stamp(summary))).isPresent()) {
            throw Problem.usage("The result has been replaced since this page was opened. Load it again");
        }
        Repair repair = Internals.repair(
                review.file(),
                Options.NONE,
                picks(),
                side -> review.site().workspace().passwordFor(summary.origin(side)));
        repair = given.text("reverse").isPresent() ? repair.reverse() : repair;
        repair = given.isYes("structure") ? repair.structure() : repair;
        repair = given.isYes("allow_mass_delete") ? repair.allowMassDelete() : repair;
        repair = given.isYes("allow_replica") ? repair.allowReplica() : repair;
        return given.isYes("allow_untested_engine") ? repair.allowUntestedEngine() : repair;
    }

    private Map<Integer, Set<Long>> picks() {
        Map<Integer, Set<Long>> picks = new HashMap<>();
        for (String pick : given.all("pick")) {
            if (!pick.matches("\\d{1,9}(:\\d{1,18})?")) {
                throw Problem.usage("pick needs a pair's number, or pair:row, not '" + pick + "'");
            }
            String[] halves = pick.split(":", -1);
            Set<Long> rows = picks.computeIfAbsent(Integer.valueOf(halves[0]), unused -> new TreeSet<>());
            if (!given.all("pick").contains(halves[0])) {
                rows.add(Long.valueOf(halves[1]));
            }
        }
        return picks;
    }

    RepairJob.Outline apply() {
        if (!review.site().allowApply()) {
            throw new ForbiddenResponse(
                    "This server only writes scripts. To apply them from here, start it with --allow-apply");
        }
        given.required("confirm");
        return Internals.outline(repair().apply().run());
    }

    /** Keeps the start of a script. */
    static final class Preview extends StringWriter {
        @Override
        public void write(char[] text, int from, int length) {
            super.write(text, from, (int)
                    Math.max(0, Math.min(length, MOST_PREVIEWED - getBuffer().length())));
        }

        @Override
        public String toString() {
            return getBuffer() + (getBuffer().length() < MOST_PREVIEWED ? "" : "\n… The download has the rest.");
        }
    }
}
