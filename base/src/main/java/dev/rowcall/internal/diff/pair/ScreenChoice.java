package dev.rowcall.internal.diff.pair;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.spec.DiffMethod;
import dev.rowcall.internal.diff.spec.Pace;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.screen.Cluster;
import dev.rowcall.internal.screen.FastScreen;
import dev.rowcall.internal.screen.FirstRows;
import dev.rowcall.internal.screen.FullScreen;
import dev.rowcall.internal.screen.HashPlan;
import dev.rowcall.internal.screen.NoScreen;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.screen.Screen;
import dev.rowcall.internal.screen.VectorScreen;
import dev.rowcall.internal.screen.embedded.EmbeddedScreen;
import dev.rowcall.internal.screen.embedded.SharedFilesScreen;
import dev.rowcall.internal.screen.lines.LineScreen;
import dev.rowcall.internal.source.GaveUp;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Source;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** The screen for a pair, under the name that the result gives it, and why. Screens are chosen only here. */
public record ScreenChoice(DiffMethod method, String reason, Screen screen) {
    /** From this round trip on, the link is taken to be slower than the servers can hash. */
    private static final Duration SLOW_LINK = Duration.ofMillis(4);

    private static final long LEAST_BYTES_NEAR = 32L << 20;
    private static final long LEAST_BYTES_FAR = 512L << 10;

    public static ScreenChoice of(PairInput input, PairSetup setup, Pace pace) {
        return setup.reconciledBy()
                .map(option ->
                        new ScreenChoice(DiffMethod.FULL, option.flagName() + " needs every row", new NoScreen()))
                .orElseGet(() -> of(input, setup.settings(), pace));
    }

    private static ScreenChoice of(PairInput input, PairSpec settings, Pace pace) {
        FullScreen full = new FullScreen(settings.tuning().partBytes(), true);
        DiffMethod asked = settings.method();
        ScreenChoice choice;
        if (settings.options().has(DiffOptions.SPARK)) {
            choice = new ScreenChoice(DiffMethod.FULL, "screened on Spark", Cluster.screenFor(input.sources()));
        } else if (settings.keepEqual()) {
            choice = new ScreenChoice(
                    DiffMethod.FULL,
                    "--keep-equal needs every row",
                    input.halt().isPresent() ? new FullScreen(full.partBytes(), false) : new NoScreen());
        } else {
            choice = switch (asked) {
                case FULL -> new ScreenChoice(asked, "asked for", full);
                case FAST -> new ScreenChoice(asked, "asked for", byKeys(hashPlan(input, asked), full));
                case VECTOR ->
                    new ScreenChoice(
                            asked, "asked for", byBuckets(hashPlan(input, asked), full, VectorScreen.Aim.FEW_BYTES));
                case AUTO, KEY -> quickest(input, full, pace);
            };
        }
        return asked == DiffMethod.KEY
                ? new ScreenChoice(
                        asked,
                        "keys alone, screened as " + Labels.of(choice.method) + ": " + choice.reason,
                        choice.screen)
                : choice;
    }

    private static Screen byKeys(HashPlan plan, FullScreen full) {
        return (part, suspects) -> new FastScreen(plan.on(part), full).run(part, suspects);
    }

    private static Screen byBuckets(HashPlan plan, FullScreen full, VectorScreen.Aim aim) {
        return (part, suspects) -> new VectorScreen(plan.on(part), full, aim).run(part, suspects);
    }

    ScreenChoice with(Screen other) {
        return new ScreenChoice(method, reason, other);
    }

    /** Whether a screen for large files is worth a try. */
    static boolean allowsShortcut(PairSpec settings, Sides<Scan> scans) {
        return settings.leavesScreenOpen()
                && !settings.options().has(DiffOptions.SPARK)
                && scans.either(
                        scan -> scan.table().size().bytes() >= settings.tuning().shortcutBytes());
    }

    static ScreenChoice byLines(LineScreen screen, PairSpec settings) {
        return new ScreenChoice(
                forFiles(settings), "both sides are text files, which are matched line by line", screen);
    }

    static Optional<ScreenChoice> insideDuckDb(PairInput input, PairSpec settings) {
        return EmbeddedScreen.of(input, settings.tuning().partBytes())
                .map(screen -> new ScreenChoice(
                        forFiles(settings), "both sides are files, which are joined inside DuckDB", screen));
    }

    static Optional<ScreenChoice> bySharedFiles(PairInput input, PairSpec settings) {
        Screen rest = (part, suspects) -> {
            Optional<ScreenChoice> embedded = insideDuckDb(part, settings);
            try {
                if (embedded.isPresent()) {
                    return embedded.get().screen().run(part, suspects);
                }
            } catch (GaveUp unusual) {
                suspects.clear();
            }
            return new FullScreen(settings.tuning().partBytes(), true).run(part, suspects);
        };
        return SharedFilesScreen.of(input, rest)
                .map(screen -> new ScreenChoice(
                        forFiles(settings),
                        "both sides have " + Words.count(screen.sharedFiles(), "file")
                                + " in common, whose values need no reading",
                        screen));
    }

    /** Whether both sides are versions of lake tables, which may have files in common. */
    static boolean mayShareFiles(PairSpec settings, Sides<Source> sources, Sides<Scan> scans) {
        return settings.leavesScreenOpen()
                && Sides.of(side -> sources.get(side).immutableFiles(scans.get(side)))
                        .both(Optional::isPresent);
    }

    private static DiffMethod forFiles(PairSpec settings) {
        return settings.method() == DiffMethod.KEY ? DiffMethod.KEY : DiffMethod.FULL;
    }

    private static HashPlan hashPlan(PairInput input, DiffMethod method) {
        return HashPlan.of(input).orElseThrow(() -> {
            Side side = input.snapshots().source().hashQueries().isEmpty() ? Side.SOURCE : Side.TARGET;
            return Problem.unsupported("--method " + Labels.of(method)
                    + " needs a database that can hash rows on both sides, and the " + side.label() + " "
                    + input.sources().get(side).origin().label() + " cannot. Use --method full");
        });
    }

    private static ScreenChoice quickest(PairInput input, FullScreen full, Pace pace) {
        Function<String, ScreenChoice> plain = reason -> new ScreenChoice(DiffMethod.FULL, reason, full);
        Optional<HashPlan> hashes = HashPlan.of(input);
        if (hashes.isEmpty()) {
            return plain.apply("a side has no server to hash its rows");
        }
        HashPlan plan = hashes.get();
        if (plan.obstacle().isPresent()) {
            return plain.apply(plan.obstacle().get());
        }
        if (input.scans().either(scan -> scan.table().form() != Table.Form.TABLE)) {
            return plain.apply("a side might give other rows, or cost as much again, on a second pass");
        }
        long bytes = input.size().bytes();
        if (bytes < LEAST_BYTES_FAR) {
            return plain.apply("the tables are small");
        }
        Duration roundTrip = plan.roundTrip();
        if (roundTrip.compareTo(SLOW_LINK) >= 0) {
            Optional<String> distrust = plan.obstacleAfterTrial();
            if (distrust.isPresent()) {
                return plain.apply(distrust.get());
            }
            return new ScreenChoice(
                    DiffMethod.VECTOR,
                    "a server is " + roundTrip.toMillis() + " ms away, so only signatures should cross the network",
                    byBuckets(plan, full, VectorScreen.Aim.ONE_HASHING));
        }
        if (pace.rate().isPresent()) {
            return plain.apply("the servers are near, and under --max-rate a second pass would take as long again");
        }
        if (!plan.isNative()) {
            return plain.apply("the servers are near, and sending rows costs them less than a portable hash");
        }
        if (bytes < LEAST_BYTES_NEAR) {
            return plain.apply("the tables are small and the servers are near");
        }
        if (!input.keyProven(Side.SOURCE) && !input.keyProven(Side.TARGET)) {
            return plain.apply("the servers are near, and no constraint proves the key unique");
        }
        if (new FirstRows(input).mostlyDiffer()) {
            return plain.apply("the servers are near, and most of the first rows differ");
        }
        return new ScreenChoice(
                DiffMethod.VECTOR,
                "the tables are large, and like servers can hash rows more quickly than send them",
                byBuckets(plan, full, VectorScreen.Aim.ONE_HASHING));
    }
}
