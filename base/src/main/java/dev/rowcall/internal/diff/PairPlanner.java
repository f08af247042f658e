package dev.rowcall.internal.diff;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.diff.pair.ScreenChoice;
import dev.rowcall.internal.diff.setup.OpenPair;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Describes one pair without comparing it. */
record PairPlanner(OpenDiff diff) {
    DiffPlan.Pair describe(PairSetup setup) {
        return OpenPair.with(
                setup,
                Throttle.none(diff.sources(), diff.resources().cancellation()),
                diff.resources(),
                this::describe);
    }

    private DiffPlan.Pair describe(OpenPair pair) {
        PairSetup setup = pair.setup();
        PairMapping mapping = setup.mapping();
        List<Sides<Column>> all = setup.columns(true);
        List<ColumnComparer> readings = pair.readings()
                .of(all, OptionalLong.of(setup.settings().tuning().sampleRows()));
        PairInput input = pair.input(readings, false, Optional.empty(), new Meter());
        ScreenChoice choice = ScreenChoice.of(input, setup, diff.spec().pace());
        int compared = mapping.compared().size();
        List<DiffPlan.Columns> columns = IntStream.range(0, all.size())
                .mapToObj(i -> columns(all.get(i), readings.get(i).kind(), i < compared))
                .toList();
        Sides<String> names = mapping.tables().map(table -> table.name().label());
        return new DiffPlan.Pair(
                names.source(),
                names.target(),
                null,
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

    private static DiffPlan.Columns columns(Sides<Column> pair, Kind kind, boolean compared) {
        return new DiffPlan.Columns(
                pair.source().name(),
                pair.target().name(),
                pair.source().declared(),
                pair.target().declared(),
                kind,
                compared);
    }

    private String sql(Scan scan, Side side) {
        boolean readByJava = scan.conditions().isEmpty()
                && scan.table().form() == Table.Form.FILE
                && scan.columns().get(0).family() == Family.UNTYPED;
        return readByJava
                ? ""
                : diff.sources().get(side).dialect().map(scan::sql).orElse("");
    }
}
