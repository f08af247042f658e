package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Reading;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Describes one pair without comparing it. */
record Planner(Diff diff) {
    Plan.Pair describe(PairSetup setup, Settings settings) {
        PairMapping mapping = setup.mapping();
        try (OpenSnapshots snapshots =
                new OpenSnapshots(diff.sources(), diff.resources().cancellation())) {
            List<Reading> readings = new Kinds(mapping, settings.options())
                    .read(snapshots.get(), OptionalLong.of(settings.tuning().sampleRows()));
            PairInput input = new PairInput(
                    diff.sources(),
                    snapshots.get(),
                    setup.scans(false),
                    setup.comparer(readings, settings),
                    Optional.empty(),
                    diff.resources(),
                    new Meter());
            MethodChoice choice = MethodChoice.of(input, settings);
            List<Sides<Column>> all = setup.columns(true);
            List<Plan.Columns> columns = IntStream.range(0, all.size())
                    .mapToObj(i ->
                            columns(all.get(i), i < readings.size() ? Optional.of(readings.get(i)) : Optional.empty()))
                    .toList();
            Sides<String> names = mapping.tables().map(table -> table.name().label());
            return new Plan.Pair(
                    names.source(),
                    names.target(),
                    null,
                    null,
                    mapping.keyOf(Side.SOURCE).stream().map(Column::name).toList(),
                    mapping.key().reason(),
                    Labels.of(choice.method()),
                    choice.reason(),
                    columns,
                    mapping.unmapped(),
                    Sides.of(side -> sql(input.scans().get(side), side)));
        }
    }

    private static Plan.Columns columns(Sides<Column> pair, Optional<Reading> reading) {
        Kind kind =
                reading.orElseGet(() -> Reading.of(pair.map(Column::family))).kind();
        return new Plan.Columns(
                pair.source().name(),
                pair.target().name(),
                pair.source().declared(),
                pair.target().declared(),
                kind,
                reading.isPresent());
    }

    private String sql(Scan scan, Side side) {
        boolean readByJava = scan.conditions().isEmpty()
                && scan.table().form() == Table.Form.FILE
                && scan.columns().get(0).family() == Family.UNTYPED;
        return readByJava ? "" : scan.sql(diff.sources().get(side).dialect());
    }
}
