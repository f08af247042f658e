package dev.rowcall.internal.diff.pair;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.diff.range.RangeReading;
import dev.rowcall.internal.diff.setup.OpenPair;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.screen.HaltRule;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.screen.Screened;
import dev.rowcall.internal.screen.lines.LineScreen;
import dev.rowcall.internal.source.GaveUp;
import dev.rowcall.internal.value.ColumnComparer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Settles a pair's readings and screens its rows. What comes out is ready for the judge.
 *
 * @param read the columns of the input's scans, then any that only a condition may need
 * @param readings one for each of those
 */
record Screening(
        PairInput input,
        List<Sides<Column>> read,
        List<ColumnComparer> readings,
        ScreenChoice choice,
        RowStore suspects,
        Screened screened)
        implements AutoCloseable {
    /** What a pair's screening needs, beside the readings that it settles. */
    record Request(
            OpenPair pair, boolean withCarried, Optional<HaltRule> halt, Meter meter, RangeReading.Chance chance) {}

    static Screening run(Request request) {
        OpenPair pair = request.pair;
        PairSetup setup = pair.setup();
        List<Sides<Column>> read = setup.columns(request.withCarried || setup.hasConditions());
        boolean mayShortcut =
                setup.reconciledBy().isEmpty() && pair.pace().rate().isEmpty();
        if (mayShortcut && ScreenChoice.mayShareFiles(setup.settings(), pair.sources(), setup.scans(false))) {
            List<ColumnComparer> columns = settle(pair, read, OptionalLong.empty(), request.meter);
            PairInput input = pair.input(columns, request.withCarried, Optional.empty(), request.meter);
            Optional<ScreenChoice> choice = ScreenChoice.bySharedFiles(input, setup.settings());
            if (choice.isPresent()) {
                return of(input, read, columns, choice.get(), input.resources().heap() / 2);
            }
        }
        if (mayShortcut
                && pair.throttles().both(throttle -> !throttle.isBrief())
                && ScreenChoice.allowsShortcut(setup.settings(), setup.scans(false))) {
            Optional<Screening> quick = byShortcut(request);
            if (quick.isPresent()) {
                return quick.get();
            }
        }
        return byRows(request, read, settle(pair, read, OptionalLong.empty(), request.meter));
    }

    private static Screening byRows(Request request, List<Sides<Column>> read, List<ColumnComparer> columns) {
        OpenPair pair = request.pair;
        PairSpec settings = pair.setup().settings();
        pair.readings().share(read, columns);
        PairInput input = pair.input(columns, request.withCarried, request.halt, request.meter);
        ScreenChoice choice = ScreenChoice.of(input, pair.setup(), pair.pace());
        return of(
                input,
                read,
                columns,
                choice.with(RangeReading.around(choice.screen(), pair.throttles(), settings, request.chance)),
                input.resources().heap());
    }

    private static Screening of(
            PairInput input,
            List<Sides<Column>> read,
            List<ColumnComparer> readings,
            ScreenChoice choice,
            long memory) {
        RowStore suspects = new RowStore(input.resources().scratch(), memory);
        try {
            return new Screening(
                    input, read, readings, choice, suspects, choice.screen().run(input, suspects));
        } catch (RuntimeException | Error e) {
            suspects.close();
            throw e;
        }
    }

    /** The first rows only suggest the readings of text files. The screen of lines settles them from all rows as it reads. */
    private static Optional<Screening> byShortcut(Request request) {
        OpenPair pair = request.pair;
        boolean withCarried = request.withCarried;
        Meter meter = request.meter;
        PairSpec settings = pair.setup().settings();
        List<Sides<Column>> compared = pair.setup().columns(false);
        List<Sides<Column>> read = pair.setup().columns(withCarried);
        List<ColumnComparer> suggested =
                settle(pair, compared, OptionalLong.of(settings.tuning().sampleRows()), meter);
        PairInput first = pair.input(suggested, withCarried, Optional.empty(), meter);
        long memory = first.resources().heap() / 2;
        UnaryOperator<List<ColumnComparer>> all = own -> Stream.concat(
                        own.stream(),
                        settle(pair, read.subList(compared.size(), read.size()), OptionalLong.empty(), meter).stream())
                .toList();
        List<ColumnComparer> settled;
        try (LineScreen lines =
                LineScreen.of(first, settings.tuning().partBytes()).orElse(null)) {
            if (lines == null) {
                return ScreenChoice.insideDuckDb(first, settings)
                        .map(choice -> of(first, read, all.apply(suggested), choice, memory));
            }
            settled = all.apply(pair.readings()
                    .ofProfiles(compared, lines.read(() -> pair.readings().newProfiles(compared))));
            PairInput input = pair.input(settled, withCarried, Optional.empty(), meter);
            if (lines.holdsFor(input.comparer())) {
                return Optional.of(of(input, read, settled, ScreenChoice.byLines(lines, settings), memory));
            }
        } catch (GaveUp unusual) {
            return Optional.empty();
        }
        return Optional.of(byRows(request, read, settled));
    }

    private static List<ColumnComparer> settle(
            OpenPair pair, List<Sides<Column>> columns, OptionalLong limit, Meter meter) {
        if (pair.readings().needsRows(columns)) {
            meter.enter("kinds");
        }
        return pair.readings().of(columns, limit);
    }

    @Override
    public void close() {
        suspects.close();
    }
}
