package dev.rowcall.internal.diff.explain;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.value.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Words the terms on which a pair's verdict holds: what the options left out, and which differences they accepted. */
public record VerdictTerms(PairSetup setup, RowComparer comparer) {
    public List<String> leftOut() {
        Set<String> phrases = new LinkedHashSet<>(setup.mapping().leftOut());
        PairSpec settings = setup.settings();
        settings.shared().ifPresent(condition -> phrases.add("rows that do not meet " + oneLine(condition)));
        for (Side side : Side.values()) {
            settings.own()
                    .get(side)
                    .ifPresent(condition ->
                            phrases.add("the " + side.label() + "'s rows that do not meet " + oneLine(condition)));
            settings.interval(side, setup.mapping()).outside().ifPresent(phrases::add);
            settings.mapping()
                    .latestIn(side, setup.mapping().tables())
                    .ifPresent(column -> phrases.add(
                            "the " + side.label() + "'s rows that are not their key's latest by " + column));
        }
        return List.copyOf(phrases);
    }

    private static String oneLine(String condition) {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(condition), 200);
    }

    /** As in "trim" and "tolerance 0.01 in price, tax". */
    public List<String> rules() {
        Map<String, List<String>> columnsByRule = new LinkedHashMap<>();
        comparer.columns()
                .forEach(column -> column.ruleLabels()
                        .forEach(label -> columnsByRule
                                .computeIfAbsent(label, unused -> new ArrayList<>())
                                .add(column.name())));
        Set<String> forAll = setup.settings().rules().forColumn(name -> false).withoutTolerance().text().stream()
                .map(Rule::label)
                .collect(Collectors.toSet());
        return Stream.concat(
                        columnsByRule.entrySet().stream()
                                .map(rule -> rule.getKey()
                                        + (forAll.contains(rule.getKey()) ? "" : " in " + Names.list(rule.getValue()))),
                        setup.settings().allowed().stream().sorted().map(rowClass -> "allow " + Labels.of(rowClass)))
                .toList();
    }
}
