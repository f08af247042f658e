package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.file.parquet.Demand;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.ImmutableFiles;
import dev.rowcall.internal.source.Scan;
import java.util.List;
import java.util.stream.Stream;

/** A scan of a lake table, whose files another version may share. */
record LakeScan(FileSource source, Scan scan, FileTable table, LakeTable contents, SqlView view)
        implements ImmutableFiles {
    /** A condition finds columns by their names, so with one those count too. */
    @Override
    public List<String> fingerprints() {
        List<String> tested = scan.table().columnNames().stream()
                .filter(name -> scan.conditions().stream().anyMatch(condition -> Demand.mentions(condition, name)))
                .sorted()
                .toList();
        String filter = Digests.of(scan.conditions() + "\0" + tested);
        return contents
                .rows()
                .fingerprints(Stream.concat(scan.columns().stream().map(Column::name), tested.stream())
                        .toList())
                .stream()
                .map(text -> filter + text)
                .toList();
    }

    @Override
    public Scan only(List<Integer> files) {
        LakeTable part = contents.only(files);
        Table whole = scan.table();
        return scan.on(withRelation(
                        whole,
                        source.nameOf(part) + " AS " + Sql.name(whole.name().name()))
                .with(view.ask(table, part::size)));
    }

    @Override
    public EmbeddedScan embed(int columns, List<Integer> files) {
        String query = view.ask(
                table,
                (connection, catalog) -> contents.rows()
                        .numbered(connection, Demand.of(scan.only(scan.columns().subList(0, columns))), files));
        return new EmbeddedScan(
                List.of(),
                "(SELECT * "
                        + scan.on(withRelation(scan.table(), "(" + query + ")")).from() + ")");
    }

    static Table withRelation(Table table, String relation) {
        return new Table(
                table.name(), table.form(), relation, table.columns(), table.keys(), table.size(), table.notes());
    }
}
