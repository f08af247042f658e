package dev.rowcall.internal.report;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.StructureFinding;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.Unmapped;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Narrows a summary to some of its tables. Its verdict is then theirs. */
public final class TableChoice {
    private TableChoice() {}

    /** By either side's names, or globs. No names mean all tables. */
    public static Summary narrow(Summary summary, List<String> typed) {
        if (typed.isEmpty()) {
            return summary;
        }
        List<String> all = Stream.concat(
                        summary.pairs().stream().map(PairSummary::source),
                        Stream.concat(
                                summary.unmapped().source().stream(),
                                summary.structureFindings().stream().map(StructureFinding::table)))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        List<String> known = Stream.concat(
                        all.stream(), summary.pairs().stream().flatMap(PairSummary::names))
                .toList();
        Set<String> chosen = new HashSet<>();
        for (String name : typed) {
            List<String> found = Names.find(name, known, Function.identity());
            if (found.isEmpty()) {
                found = known.stream()
                        .filter(table -> Names.matchesGlob(name, table))
                        .toList();
            }
            if (found.isEmpty()) {
                throw Problem.usage("The result has no table " + name + ". Choose from: " + Names.list(all));
            }
            chosen.addAll(found);
        }
        List<PairSummary> pairs = summary.pairs().stream()
                .filter(pair -> pair.names().anyMatch(chosen::contains))
                .toList();
        pairs.forEach(pair -> chosen.add(pair.source()));
        return of(
                summary,
                pairs,
                summary.unmapped().source().stream().filter(chosen::contains).toList(),
                summary.structure() == null
                        ? null
                        : summary.structure().stream()
                                .filter(finding -> chosen.contains(finding.table()))
                                .toList());
    }

    /** Of their rows alone. */
    public static Summary of(Summary summary, List<PairSummary> pairs, List<String> missing) {
        return of(summary, pairs, missing, null);
    }

    private static Summary of(
            Summary summary,
            List<PairSummary> pairs,
            List<String> missing,
            @Nullable List<StructureFinding> structure) {
        Stream<DiffVerdict> shapes = Stream.ofNullable(structure)
                .map(all -> StructureFinding.anySpoils(all) ? DiffVerdict.OUT_OF_SYNC : DiffVerdict.IN_SYNC);
        DiffVerdict worst = Stream.of(
                        pairs.stream().map(PairSummary::verdict),
                        missing.stream().map(table -> DiffVerdict.OUT_OF_SYNC),
                        shapes)
                .flatMap(Function.identity())
                .max(Comparator.naturalOrder())
                .filter(verdict -> verdict != DiffVerdict.SKIPPED)
                .orElse(DiffVerdict.ERROR);
        return new Summary(
                summary.format(),
                worst,
                summary.source(),
                summary.target(),
                summary.started(),
                summary.seconds(),
                summary.resumed(),
                summary.options(),
                pairs,
                new Unmapped(missing, List.of()),
                summary.leftOut(),
                List.of(),
                structure,
                structure == null ? null : summary.structurePlan());
    }
}
