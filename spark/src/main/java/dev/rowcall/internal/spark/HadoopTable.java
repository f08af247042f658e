package dev.rowcall.internal.spark;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.file.FileParts;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.source.TablePart;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.value.RuleList;
import dev.rowcall.internal.value.TableReading;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A file, a folder or a pattern in a Hadoop file system, as one table. Its smallest file is copied here to give the columns. */
record HadoopTable(SourceRequest place, Submission spark, List<TablePart> files, long bytes, Source sample)
        implements Source {

    static Source open(SourceRequest place, Submission spark) {
        if (!Secrets.mask(place.address()).equals(place.address())) {
            throw Problem.usage(
                    place + " holds a password, which Spark would log. Give it in Hadoop's settings instead");
        }
        Map<String, Message.Found> found = new TreeMap<>();
        spark.ask(new Message.Find(place.address()), Message.Found.class, file -> found.put(file.url(), file));
        List<TablePart> files = FileParts.describe(found.values().stream()
                .collect(Collectors.toMap(
                        Message.Found::url, Message.Found::below, (first, second) -> first, TreeMap::new)));
        ToLongFunction<TablePart> size =
                file -> requireNonNull(found.get(file.address())).bytes();
        TablePart smallest = files.stream()
                .min(Comparator.comparingLong(size))
                .orElseThrow(() -> Problem.usage("No file matches " + place));
        String name = Stream.of(place.address().replaceFirst("[*?\\[{].*", "").split("/"))
                .reduce("", (first, second) -> second)
                .replaceFirst("[-_]$|\\..*", "");
        return new HadoopTable(
                place,
                spark,
                files,
                files.stream().mapToLong(size).sum(),
                Opening.of(place).ofFile(smallest).open(TableName.bare(name), spark::fetch, place.resources()));
    }

    @Override
    public Origin origin() {
        return new Origin(place.address(), place.address(), sample.origin().engine(), true);
    }

    @Override
    public Optional<Dialect> dialect() {
        return sample.dialect();
    }

    @Override
    public List<TableName> tables() {
        return sample.tables();
    }

    @Override
    public Table describe(TableName name) {
        Table one = sample.describe(name);
        long rows = (long)
                ((double) one.size().rows() * bytes / Math.max(1, one.size().bytes()));
        return new Table(
                name, one.form(), one.relation(), one.columns(), List.of(), new Table.Size(rows, bytes), one.notes());
    }

    @Override
    public Table describeQuery(String sql, RuleList rules) {
        throw needsWholeTable();
    }

    @Override
    public List<TablePart> parts(Scan scan, long partBytes) {
        if (scan.table().form() != Table.Form.FILE) {
            throw needsWholeTable();
        }
        return files;
    }

    private Problem needsWholeTable() {
        return Problem.usage("The files of " + place
                + " are read one by one, so they can take --where, but neither a query nor --latest");
    }

    /** For samples and lookups. The files pass through this machine, one at a time. */
    @Override
    public Snapshot snapshot(Scan whole, Visibility visibility) {
        Cancellation aborted = new Cancellation();
        return new Snapshot() {
            private TableReading reading = TableReading.PLAIN;

            @Override
            public void readAs(Table table, TableReading settled) {
                reading = settled;
            }

            @Override
            public void read(Scan scan, RowBuilder out) {
                long[] left = {scan.limit().orElse(Long.MAX_VALUE)};
                for (Iterator<TablePart> rest = parts(scan, Long.MAX_VALUE).iterator();
                        left[0] > 0 && rest.hasNext(); ) {
                    try (Scratch scratch = Scratch.temporary()) {
                        new ReadSplit(
                                        Opening.of(place).ofFile(rest.next()),
                                        ReadSplit.Rows.of(scan, null, reading),
                                        null)
                                .read(
                                        spark::fetch,
                                        new Resources(
                                                place.resources().memory(),
                                                place.resources().threads(),
                                                scratch,
                                                aborted),
                                        scan.limit().isPresent() ? OptionalLong.of(left[0]) : OptionalLong.empty(),
                                        RowBuilder.unpacking(values -> {
                                            left[0]--;
                                            values.forEach(out::put);
                                            out.endRow();
                                        }));
                    }
                }
            }

            @Override
            public void abort() {
                aborted.cancel();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {
        sample.close();
    }
}
