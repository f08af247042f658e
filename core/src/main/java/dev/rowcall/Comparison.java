package dev.rowcall;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.compare.DiffJob;
import dev.rowcall.internal.compare.Tuning;
import dev.rowcall.internal.option.Arity;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;

/**
 * What to compare, and how. It is immutable: each method returns a new comparison.
 *
 * <pre>{@code
 * try (Result result = Comparison.of(Place.of("orders.csv"), Place.of(dataSource)).key("id").run()) {
 *     System.out.println(result.verdict());
 * }
 * }</pre>
 */
public final class Comparison {
    private final Sides<Place> places;
    private final Options options;

    private Comparison(Sides<Place> places, Options options) {
        this.places = places;
        this.options = options;
    }

    /** Compares every table of the source with its namesake in the target. */
    public static Comparison of(Place source, Place target) {
        return new Comparison(new Sides<>(source, target), Options.NONE);
    }

    /** Adds a table, a glob, or {@code SOURCE_NAME=TARGET_NAME} to those that are compared. */
    public Comparison table(String name) {
        return new Comparison(places, options.with(DiffOptions.TABLE, name));
    }

    /** Adds columns to the key. */
    public Comparison key(String... columns) {
        return withList(DiffOptions.KEY, columns);
    }

    /** Leaves columns out of the comparison. */
    public Comparison exclude(String... columns) {
        return withList(DiffOptions.EXCLUDE, columns);
    }

    /**
     * Gives any option of {@code rowcall diff} that describes the comparison, as in {@code option("tolerance", "1%")}.
     *
     * @throws IllegalArgumentException if there is no such option
     */
    public Comparison option(String name, String value) {
        Option option =
                DiffOptions.named(name).orElseThrow(() -> new IllegalArgumentException("There is no option " + name));
        if (option.arity() == Arity.FLAG && !value.equals("true") && !value.equals("false")) {
            throw new IllegalArgumentException("The option " + name + " takes true or false");
        }
        return new Comparison(places, options.with(option, value));
    }

    /**
     * Runs the comparison, and keeps its rows in a temporary file until the result is closed.
     *
     * @throws RowcallException if it could not start. A pair of tables that fails has the verdict {@code ERROR}.
     */
    public Result run() {
        return run(DiffJob::temporaryResult);
    }

    /** Runs the comparison and keeps the result in a file, as {@code rowcall diff -o} does. */
    public Result run(Path resultFile) {
        return run(job -> resultFile);
    }

    private Result run(Function<DiffJob, Path> destination) {
        return RowcallException.translating(() -> {
            DiffJob job = new DiffJob(places.map(Place::endpoint), options, Tuning.DEFAULT, new Cancellation());
            try {
                Path file = destination.apply(job);
                return new Result(job.run(Optional.of(file), failure -> {}), file, job.resources());
            } catch (RuntimeException | Error e) {
                job.close();
                throw e;
            }
        });
    }

    private Comparison withList(Option option, String... items) {
        return new Comparison(
                places,
                options.with(option, Arrays.stream(items).map(Options::listItem).collect(joining(","))));
    }
}
