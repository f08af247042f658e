package dev.rowcall.internal.report;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.mapping.EvidentKeys;
import dev.rowcall.internal.result.Cause;
import dev.rowcall.internal.result.CauseSummary;
import dev.rowcall.internal.result.ColumnSummary;
import dev.rowcall.internal.result.Counts;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.Recheck;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.StructureFinding;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.Total;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words that every report uses. */
public final class Wording {
    private static final Pattern SAFE_IN_SHELL = Pattern.compile("[\\p{L}\\p{N}_@%+=:,./-]+");

    private Wording() {}

    public static String of(DiffVerdict verdict) {
        return switch (verdict) {
            case IN_SYNC -> "In sync";
            case OUT_OF_SYNC -> "Out of sync";
            case HALTED -> "Halted";
            case ERROR -> "Error";
            case SKIPPED -> "Skipped";
        };
    }

    /** What a report says first. */
    public static String title(Summary summary) {
        return summary.verdict() == DiffVerdict.IN_SYNC && sawNoRow(summary)
                ? (summary.structure() == null ? "No row was compared" : "Structure in sync")
                : of(summary.verdict());
    }

    private static boolean sawNoRow(Summary summary) {
        return summary.total().sourceRows() + summary.total().targetRows() == 0;
    }

    public static String of(RowStatus rowClass) {
        return switch (rowClass) {
            case IN_SYNC -> "in sync";
            case DIFFERENT -> "different";
            case ONLY_IN_SOURCE -> "only in source";
            case ONLY_IN_TARGET -> "only in target";
            case DUPLICATE -> "with a duplicate key";
            case NULL_KEY -> "with a NULL key";
            case HEALED -> "healed";
            case IN_FLIGHT -> "in flight";
            case SUMMED -> "in a sum";
        };
    }

    /** As in "whitespace: target has a trailing space". */
    public static String of(CauseSummary cause) {
        return (cause.cause() == Cause.OTHER ? "" : Labels.of(cause.cause()).replace('_', ' ') + ": ") + cause.detail();
    }

    /** As in "57 in sync, 2 different". */
    public static String of(Counts counts) {
        return classes(counts).stream()
                .map(rowClass -> Words.number(counts.of(rowClass)) + " " + of(rowClass))
                .collect(joining(", "));
    }

    /** As in "amount totals 10.00 in the source and 12.50 in the target, a difference of +2.50: +2.50 different". */
    public static String of(Total total) {
        String parts = total.byClass().entrySet().stream()
                .map(part -> signed(part.getValue()) + " " + of(RowStatus.ofLabel(part.getKey())))
                .collect(joining(", "));
        return total.column() + " totals " + total.source() + " in the source and " + total.target()
                + " in the target, a difference of " + signed(total.difference())
                + (parts.isEmpty() ? "" : ": " + parts);
    }

    private static String signed(String amount) {
        return new BigDecimal(amount).signum() > 0 ? "+" + amount : amount;
    }

    public static String of(Recheck recheck) {
        return "Read again after " + Words.duration(Duration.ofMillis(Math.round(recheck.afterSeconds() * 1000))) + ": "
                + Words.number(recheck.healed()) + " healed, "
                + (recheck.inFlight() > 0 ? Words.number(recheck.inFlight()) + " in flight, " : "")
                + Words.number(recheck.remaining()) + " still different";
    }

    /** One sentence, without the verdict, on what the whole comparison found. */
    public static String headline(Summary summary) {
        List<PairSummary> pairs = summary.pairs();
        Counts total = summary.total();
        List<String> parts = new ArrayList<>();
        for (DiffVerdict verdict :
                List.of(DiffVerdict.OUT_OF_SYNC, DiffVerdict.HALTED, DiffVerdict.ERROR, DiffVerdict.SKIPPED)) {
            long count = pairs.stream()
                    .filter(pair -> summary.verdictOf(pair) == verdict)
                    .count();
            if (count > 0 && pairs.size() > 1) {
                parts.add(Words.number(count) + " of " + pairs.size() + " tables "
                        + (verdict == DiffVerdict.ERROR ? "failed" : of(verdict).toLowerCase(Locale.ROOT)));
            }
        }
        if (parts.isEmpty() && pairs.size() > 1) {
            parts.add(pairs.size() + " tables compared");
        }
        if (!summary.unmapped().source().isEmpty()) {
            parts.add(Words.count(summary.unmapped().source().size(), "table") + " missing from the target");
        }
        long lostColumns = pairs.stream()
                .mapToLong(pair -> pair.unmapped().source().size())
                .sum();
        if (lostColumns > 0) {
            parts.add(Words.count(lostColumns, "column") + " missing from the target");
        }
        structure(summary).ifPresent(parts::add);
        if (summary.structure() != null && sawNoRow(summary)) {
            parts.add("no row was compared");
        } else if (!summary.comparedAnything()) {
            parts.add("nothing was compared");
        } else if (!sawNoRow(summary)) {
            parts.add("rows: " + of(total));
        } else {
            parts.add(
                    0,
                    summary.verdict() == DiffVerdict.IN_SYNC
                            ? "neither side has one, which counts as in sync"
                            : "no row was compared");
        }
        return String.join("; ", parts);
    }

    /** As in "structure: 2 errors, 1 note". */
    public static Optional<String> structure(Summary summary) {
        long errors = summary.structureFindings().stream()
                .filter(StructureFinding::spoils)
                .count();
        long notes = summary.structureFindings().size() - errors;
        return Optional.ofNullable(summary.structure())
                .map(unused -> "structure: " + (errors == 0 ? "no error" : Words.count(errors, "error"))
                        + (notes == 0 ? "" : ", " + Words.count(notes, "note")));
    }

    /** Every warning of a comparison, each pair's under its name where there are several. */
    public static List<String> warnings(Summary summary) {
        Stream<String> ofPairs = summary.pairs().stream()
                .flatMap(pair -> pair.warnings().stream()
                        .map(warning -> (summary.pairs().size() > 1 ? pair.source() + ": " : "") + warning));
        return Stream.concat(ofPairs, summary.warnings().stream()).toList();
    }

    /** In sync, then each other class that has rows. */
    public static List<RowStatus> classes(Counts counts) {
        Stream<RowStatus> others = Arrays.stream(RowStatus.values())
                .filter(rowClass -> rowClass != RowStatus.IN_SYNC && counts.of(rowClass) > 0);
        return Stream.concat(Stream.of(RowStatus.IN_SYNC), others).toList();
    }

    /** As in "key id". */
    public static String key(PairSummary pair) {
        boolean pairedBy = pair.details() != null && pair.details().reconciledBy() != null;
        return pair.key().isEmpty()
                ? (pairedBy ? "no key" : "no key, so whole rows were compared")
                : "key " + String.join(", ", pair.key());
    }

    /** As in "59 rows on each side". */
    public static String sizes(Counts counts) {
        return Words.count(counts.sourceRows(), "row")
                + (counts.sourceRows() == counts.targetRows()
                        ? " on each side"
                        : " in the source and " + Words.number(counts.targetRows()) + " in the target");
    }

    /** What was learnt about a pair, beyond its counts and causes. */
    public static List<String> findings(PairSummary pair) {
        List<String> findings = new ArrayList<>();
        if (EvidentKeys.REASON.equals(pair.keyReason())) {
            findings.add("The key " + pair.key().get(0) + " is " + pair.keyReason());
        }
        if (pair.recheck() != null) {
            findings.add(of(pair.recheck()));
        }
        findings.addAll(pair.findings());
        Stream.ofNullable(pair.totals()).flatMap(List::stream).map(Wording::of).forEach(findings::add);
        List<ColumnSummary> ruled = pair.columns().stream()
                .filter(column -> column.matchedByRule() > 0)
                .toList();
        if (!ruled.isEmpty()) {
            findings.add(Words.count(
                            ruled.stream()
                                    .mapToLong(ColumnSummary::matchedByRule)
                                    .sum(),
                            "value") + " matched only through a rule, in "
                    + Names.list(ruled.stream().map(ColumnSummary::source).toList()));
        }
        if (pair.suggestedKey() != null) {
            findings.add(pair.suggestedKey() + " looks unique on both sides, and would serve as a key");
        }
        return findings;
    }

    /** Which side has a row: source, target or both. */
    public static String holder(ResultRow row) {
        return row.source().isEmpty() ? "target" : row.target().isEmpty() ? "source" : "both";
    }

    /** The option that would accept a cause, ready to be pasted into a shell or, where it was reworded as a label, a project. */
    public static Optional<String> option(CauseSummary cause) {
        return Optional.ofNullable(cause.option())
                .map(option -> option.startsWith("--")
                        ? Arrays.stream(option.split(" ", 2))
                                .map(Wording::shellWord)
                                .collect(joining(" "))
                        : option.replaceFirst("^'([^']+)'$", "$1: true").replaceFirst("^'([^']+)' ", "$1: "));
    }

    public static String shellWord(String word) {
        return SAFE_IN_SHELL.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    public static String capitalized(String sentence) {
        return Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1);
    }
}
