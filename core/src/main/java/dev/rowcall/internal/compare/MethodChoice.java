package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.screen.Cluster;
import dev.rowcall.internal.screen.FastScreen;
import dev.rowcall.internal.screen.FullScreen;
import dev.rowcall.internal.screen.HashPlan;
import dev.rowcall.internal.screen.NoScreen;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.screen.Screen;
import dev.rowcall.internal.screen.VectorScreen;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Table;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** The screen for a pair, under the name that the result gives it, and why it was chosen. */
record MethodChoice(Method method, String reason, Screen screen) {
    /** From this round trip on, the link is taken to be slower than the servers can hash. */
    private static final Duration SLOW_LINK = Duration.ofMillis(4);

    private static final long LEAST_BYTES_NEAR = 32L << 20;
    private static final long LEAST_BYTES_FAR = 512L << 10;

    static MethodChoice of(PairInput input, Settings settings) {
        FullScreen full = new FullScreen(settings.tuning().partBytes(), true);
        Method asked = settings.method();
        MethodChoice choice;
        if (settings.options().has(DiffOptions.SPARK)) {
            choice = new MethodChoice(Method.FULL, "screened on Spark", Cluster.screenFor(input.sources()));
        } else if (settings.keepEqual()) {
            choice = new MethodChoice(
                    Method.FULL,
                    "--keep-equal needs every row",
                    input.halt().isPresent() ? new FullScreen(full.partBytes(), false) : new NoScreen());
        } else {
            choice = switch (asked) {
                case FULL -> new MethodChoice(asked, "asked for", full);
                case FAST -> new MethodChoice(asked, "asked for", new FastScreen(hashPlan(input, asked), full));
                case VECTOR -> new MethodChoice(asked, "asked for", new VectorScreen(hashPlan(input, asked), full));
                case AUTO, KEY -> quickest(input, full);
            };
        }
        return asked == Method.KEY
                ? new MethodChoice(
                        asked,
                        "keys alone, screened as " + Labels.of(choice.method) + ": " + choice.reason,
                        choice.screen)
                : choice;
    }

    /** Whether a shortcut for large files is worth a try. */
    static boolean allowsShortcut(Settings settings, Sides<Scan> scans) {
        return !settings.keepEqual()
                && !settings.options().has(DiffOptions.SPARK)
                && settings.haltShare().isEmpty()
                && settings.method() != Method.FAST
                && settings.method() != Method.VECTOR
                && scans.either(
                        scan -> scan.table().size().bytes() >= settings.tuning().shortcutBytes());
    }

    private static HashPlan hashPlan(PairInput input, Method method) {
        return HashPlan.of(input).orElseThrow(() -> {
            Side side = input.snapshots().source().hashQueries().isEmpty() ? Side.SOURCE : Side.TARGET;
            return new Problem("--method " + Labels.of(method)
                    + " needs a database that can hash rows on both sides, and the " + side.label() + " "
                    + input.sources().get(side).origin().label() + " cannot. Use --method full");
        });
    }

    private static MethodChoice quickest(PairInput input, FullScreen full) {
        Function<String, MethodChoice> plain = reason -> new MethodChoice(Method.FULL, reason, full);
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
            return new MethodChoice(
                    Method.VECTOR,
                    "a server is " + roundTrip.toMillis() + " ms away, so only signatures should cross the network",
                    new VectorScreen(plan, full));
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
        return new MethodChoice(
                Method.VECTOR,
                "the tables are large, and like servers can hash rows more quickly than send them",
                new VectorScreen(plan, full));
    }
}
