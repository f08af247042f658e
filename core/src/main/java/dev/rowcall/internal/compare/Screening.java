package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.screen.Screened;
import dev.rowcall.internal.screen.Shortcut;
import dev.rowcall.internal.screen.embedded.EmbeddedScreen;
import dev.rowcall.internal.screen.lines.LineScreen;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.value.Reading;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Settles a pair's kinds and screens its rows. What comes out is ready for the judge. */
record Screening(PairInput input, Method method, String reason, RowStore suspects, Screened screened)
        implements AutoCloseable {
    /** Makes the pair's input once its kinds are known. */
    interface Inputs {
        PairInput with(List<Reading> readings);
    }

    static Screening run(PairSetup setup, Sides<Snapshot> snapshots, Settings settings, Meter meter, Inputs inputs) {
        Kinds kinds = new Kinds(setup.mapping(), settings.options());
        if (kinds.needsRows()) {
            meter.enter("kinds");
        }
        if (MethodChoice.allowsShortcut(settings, setup.scans(false))) {
            // The first rows only suggest the kinds. A shortcut holds every other row to them, and gives up if one
            // departs.
            PairInput input = inputs.with(
                    kinds.read(snapshots, OptionalLong.of(settings.tuning().sampleRows())));
            Optional<Shortcut> shortcut =
                    LineScreen.of(input, settings.tuning().partBytes()).or(() -> EmbeddedScreen.of(input));
            Optional<Shortcut.Outcome> outcome = shortcut.flatMap(Shortcut::run);
            if (outcome.isPresent()) {
                Method method = settings.method() == Method.KEY ? Method.KEY : Method.FULL;
                return new Screening(
                        input,
                        method,
                        shortcut.orElseThrow().reason(),
                        outcome.get().suspects(),
                        Screened.whole(outcome.get().equalPairs()));
            }
            if (kinds.needsRows()) {
                meter.enter("kinds");
            }
        }
        PairInput input = inputs.with(kinds.read(snapshots, OptionalLong.empty()));
        MethodChoice choice = MethodChoice.of(input, settings);
        RowStore suspects =
                new RowStore(input.resources().scratch(), input.resources().heap());
        try {
            return new Screening(
                    input,
                    choice.method(),
                    choice.reason(),
                    suspects,
                    choice.screen().run(input, suspects));
        } catch (RuntimeException | Error e) {
            suspects.close();
            throw e;
        }
    }

    @Override
    public void close() {
        suspects.close();
    }
}
