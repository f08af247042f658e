package dev.rowcall.internal.source;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.source.log.ChangeLog;
import dev.rowcall.internal.source.repair.RepairTarget;
import dev.rowcall.internal.source.structure.StructureAccess;
import dev.rowcall.internal.value.RuleList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An opened place. It lists and describes its tables, and gives snapshots of them. All else is a capability, which it
 * may lack. Only a repair writes to it. It may be used from several threads.
 */
public interface Source extends AutoCloseable {
    Origin origin();

    /** The SQL in which conditions and queries on this place are written. Without one, its scans have no conditions. */
    default Optional<Dialect> dialect() {
        return Optional.empty();
    }

    default Dialect requireSql() {
        return dialect().orElseThrow(this::hasNoSql);
    }

    private Problem hasNoSql() {
        return Problem.unsupported(
                origin().label() + " has no SQL, so it takes no --where, --query, --time-column or --latest");
    }

    List<TableName> tables();

    Table describe(TableName name);

    /** Those of the tables that can be described together, without waiting for a lock. */
    default Map<TableName, Table> describeAll(List<TableName> names) {
        return Map.of();
    }

    default List<Feed> feeds(Table table) {
        return List.of();
    }

    /** Present if the feed comes from this database. */
    default Optional<Feed.Position> position(Feed feed) {
        return Optional.empty();
    }

    /** The rules say how a query reads the values of text files. */
    default Table describeQuery(String sql, RuleList rules) {
        throw hasNoSql();
    }

    /**
     * For reading this scan, and others of its table.
     *
     * @throws TableBusy if another session holds its lock, as describing it may too
     */
    Snapshot snapshot(Scan scan, Visibility visibility);

    /** As {@link Dialect#holdAll}, for tables that the dialect holds with others. */
    default Snapshot snapshotOfAll(List<Table> tables) {
        throw new UnsupportedOperationException("It holds one table at a time");
    }

    /** Whether there may be tables that the login cannot list. */
    default boolean hidesTables() {
        return false;
    }

    /** For a database: text that is the same for all addresses that lead to it. */
    default Optional<String> identity() {
        return Optional.empty();
    }

    /** The snapshot that another process holds open. */
    default Snapshot join(Session.Splitting shared) {
        throw new UnsupportedOperationException("It shares no snapshot");
    }

    /** Present for a version of a Delta or Iceberg table. */
    default Optional<ImmutableFiles> immutableFiles(Scan scan) {
        return Optional.empty();
    }

    /** A lake table stays at the version that was first read. After this, new snapshots of it show the latest. */
    default void catchUp(Table table) {}

    /** The files, or parts of at least {@code partBytes} of them, that together give the scan's rows. None if there are no such.
     * Reading a part of a text file may throw {@link GaveUp}, and then only whole files will do. */
    default List<TablePart> parts(Scan scan, long partBytes) {
        return List.of();
    }

    /** How DuckDB can read this scan by itself, if it can and would see the same rows. */
    default Optional<EmbeddedScan> embed(Scan scan) {
        return Optional.empty();
    }

    /** Where in a delimited file this scan's rows are, if they are all of one such file's. */
    default Optional<LineScan> lines(Scan scan) {
        return Optional.empty();
    }

    /** Present for a table that is one file, or one sheet, of a format that can be copied with changes. */
    default Optional<FileEditor.Named> editor(Table table) {
        return Optional.empty();
    }

    /** Present for a database, whose tables have more structure than their columns. */
    default Optional<StructureAccess> structure() {
        return Optional.empty();
    }

    /** Present for a database that can be repaired. One in a file must have been opened by {@link Engines#openToWrite} to be changed. */
    default Optional<RepairTarget> repairTarget() {
        return Optional.empty();
    }

    /** Whether a snapshot of it is a transaction, which a server must keep up for as long as it is open. */
    default boolean holdsTransactions() {
        return false;
    }

    /** As {@link Catalog#load}. */
    default Optional<Integer> load() {
        return Optional.empty();
    }

    /** Text that changes when the files behind a table do. A server has none. */
    default String version(Table table) {
        return "";
    }

    /** Present where the engine has a log of changes that Rowcall can read. */
    default Optional<ChangeLog.Opener> changeLog() {
        return Optional.empty();
    }

    /** Gives up the connections that it keeps for later. */
    default void closeIdle() {}

    /** Fails if a server cannot be reached, which opening it does not show. */
    default void checkReachable() {}

    /** Until the hook is closed, cancelling the job ends running reads of the catalog. One may be waiting for a lock. */
    default Cancellation.Hook inquireUnder(Cancellation job) {
        return () -> {};
    }

    @Override
    void close();
}
