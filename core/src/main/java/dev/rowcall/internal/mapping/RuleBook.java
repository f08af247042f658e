package dev.rowcall.internal.mapping;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Rule;
import dev.rowcall.internal.value.Rules;
import dev.rowcall.internal.value.Tolerance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules and tolerances that the user gave, and which column each is for. */
public final class RuleBook {
    private static final Pattern PRECISION = Pattern.compile("(?i)time[-_ ]?precision[=: ] *(.*)");
    private static final Pattern TOLERANCE = Pattern.compile("(?i)tolerance[=: ] *(.*)");

    private record ColumnRules(
            Option option,
            String column,
            Set<Rule> text,
            Optional<Integer> timeDigits,
            Optional<Tolerance> tolerance) {}

    private final Set<Rule> everywhere = EnumSet.noneOf(Rule.class);
    private final int timeDigits;
    private final List<Tolerance> tolerances = new ArrayList<>();
    private final List<ColumnRules> perColumn = new ArrayList<>();

    public RuleBook(Options options) {
        for (Rule rule : Rule.values()) {
            if (options.has(DiffOptions.named(rule.label()).orElseThrow())) {
                everywhere.add(rule);
            }
        }
        timeDigits = options.parse(DiffOptions.TIME_PRECISION, RuleBook::digits).orElse(Rules.ALL_TIME_DIGITS);
        for (String typed : options.all(DiffOptions.TOLERANCE)) {
            int equals = typed.lastIndexOf('=');
            Tolerance tolerance = Tolerance.parse(typed.substring(equals + 1).strip());
            if (equals < 0) {
                tolerances.add(tolerance);
            } else {
                perColumn.add(new ColumnRules(
                        DiffOptions.TOLERANCE,
                        typed.substring(0, equals).strip(),
                        Set.of(),
                        Optional.empty(),
                        Optional.of(tolerance)));
            }
        }
        options.all(DiffOptions.RULE).forEach(typed -> perColumn.add(parseRule(typed)));
    }

    private static ColumnRules parseRule(String typed) {
        String[] halves = typed.split("=", 2);
        if (halves.length < 2) {
            throw new Problem("--rule needs COL=RULE,RULE, as in name=trim,ignore-case, and not '" + typed + "'");
        }
        Set<Rule> text = EnumSet.noneOf(Rule.class);
        Optional<Integer> digits = Optional.empty();
        Optional<Tolerance> tolerance = Optional.empty();
        for (String rule : halves[1].strip().split(" *, *", -1)) {
            Matcher precision = PRECISION.matcher(rule);
            Matcher amount = TOLERANCE.matcher(rule);
            if (precision.matches()) {
                digits = Optional.of(digits("time-precision in --rule", precision.group(1)));
            } else if (amount.matches()) {
                tolerance = Optional.of(Tolerance.parse(amount.group(1)));
            } else {
                text.add(Labels.parse(Rule.class, "--rule", rule));
            }
        }
        return new ColumnRules(DiffOptions.RULE, halves[0].strip(), text, digits, tolerance);
    }

    private static int digits(String option, String text) {
        return Amounts.whole(option, text, 0, Rules.ALL_TIME_DIGITS);
    }

    /** Refuses, before any row is read, a tolerance that could not apply. */
    public void check(PairMapping mapping, ColumnNames names) {
        boolean tolerant = !tolerances.isEmpty();
        for (ColumnRules rules : perColumn) {
            names.expect(rules.option(), rules.column());
            List<Sides<Column>> meant = mapping.compared().stream()
                    .filter(pair -> names.means(rules.column(), pair))
                    .toList();
            Arrays.stream(Side.values()).forEach(side -> names.find(side, rules.column()));
            tolerant |= rules.tolerance().isPresent() && !meant.isEmpty();
            if (rules.tolerance().isPresent()
                    && !Names.isGlob(rules.column())
                    && meant.stream().anyMatch(mapping.key().columns()::contains)) {
                throw new Problem("A tolerance cannot apply to " + rules.column() + ", since it is part of the key");
            }
        }
        if (tolerant && !mapping.keyed()) {
            throw new Problem(
                    "A tolerance needs a key, to know which rows to hold against each other. Give one with --key");
        }
    }

    /** The last rule that is given for a column wins over earlier ones, and over those for all columns. */
    public Rules rulesFor(Sides<Column> pair, Kind kind, boolean inKey, ColumnNames names) {
        Set<Rule> text = EnumSet.noneOf(Rule.class);
        text.addAll(everywhere);
        int digits = timeDigits;
        Optional<Tolerance> tolerance =
                tolerances.stream().filter(given -> given.fits(kind)).reduce((earlier, later) -> later);
        for (ColumnRules rules : perColumn) {
            if (!names.means(rules.column(), pair)) {
                continue;
            }
            text.addAll(rules.text());
            digits = rules.timeDigits().orElse(digits);
            if (rules.tolerance().isPresent() && rules.tolerance().get().fits(kind)) {
                tolerance = rules.tolerance();
            } else if (rules.tolerance().isPresent() && !Names.isGlob(rules.column())) {
                throw new Problem("The tolerance for " + rules.column() + " does not fit its kind, " + Labels.of(kind)
                        + ". Numbers take an amount such as 0.01 or 1%, and times one such as 2s");
            }
        }
        return new Rules(text, digits, inKey ? Optional.empty() : tolerance);
    }
}
