package dev.rowcall.internal.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.lake.Deletion;
import dev.rowcall.internal.lake.LakeFile;
import dev.rowcall.internal.storage.Storage;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Gathers the rows that deletion vectors and position deletes remove, in temporary files that DuckDB can join. */
final class RemovedRows {
    private final Storage storage;
    private final Map<List<LakeFile>, Path> written = new HashMap<>();

    RemovedRows(Storage storage) {
        this.storage = storage;
    }

    /** For a FROM clause: the position of a {@code file} in its list, and the {@code number} of a row. */
    static String reader(Path list) {
        return "read_csv(" + Embedded.fileArgument(list)
                + ", auto_detect = false, header = true, hive_partitioning = false, columns = {'file': 'UBIGINT', 'number': 'BIGINT'})";
    }

    /** Empty if none of the files has such deletions. */
    synchronized Optional<Path> write(
            Connection connection, List<LakeFile> files, Function<List<String>, List<Location>> locate)
            throws SQLException {
        if (files.stream().flatMap(file -> file.deletions().stream()).allMatch(Deletion.Matching.class::isInstance)) {
            return Optional.empty();
        }
        if (!written.containsKey(files)) {
            Path list = storage.newPath(".csv");
            try (Writer out = Files.newBufferedWriter(list)) {
                out.write("file,number\n");
                // For each file of position deletes, the data files that it applies to, by what it calls them.
                Map<String, Map<String, List<Integer>>> listed = new HashMap<>();
                for (int i = 0; i < files.size(); i++) {
                    for (Deletion deletion : files.get(i).deletions()) {
                        if (deletion instanceof Deletion.Marked marked) {
                            for (long number : marked.positions().read()) {
                                out.write(i + "," + number + "\n");
                            }
                        } else if (deletion instanceof Deletion.Listed own) {
                            listed.computeIfAbsent(own.address(), unused -> new HashMap<>())
                                    .computeIfAbsent(own.writtenPath(), unused -> new ArrayList<>())
                                    .add(i);
                        }
                    }
                }
                List<String> addresses = List.copyOf(listed.keySet());
                List<Path> fetched =
                        Parallel.map(locate.apply(addresses), Storage.REQUESTS_AT_ONCE, Location::path, () -> {});
                for (int i = 0; i < addresses.size(); i++) {
                    copy(connection, fetched.get(i), requireNonNull(listed.get(addresses.get(i))), out);
                }
            } catch (IOException e) {
                throw Problem.of("Cannot write " + list, e);
            }
            written.put(files, list);
        }
        return Optional.ofNullable(written.get(files));
    }

    private static void copy(Connection connection, Path deletes, Map<String, List<Integer>> files, Writer out)
            throws SQLException, IOException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT file_path, pos FROM read_parquet("
                        + Embedded.fileArgument(deletes) + ", hive_partitioning = false)")) {
            while (rows.next()) {
                for (int file : files.getOrDefault(rows.getString(1), List.of())) {
                    out.write(file + "," + rows.getLong(2) + "\n");
                }
            }
        }
    }
}
