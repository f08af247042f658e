package dev.rowcall.internal.cli;

import dev.rowcall.Internals;
import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.diff.spec.Tuning;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.report.files.ReportFormat;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Run once after a build, under {@code -XX:ArchiveClassesAtExit}. It loads the classes that commands need, and Java
 * saves them in a form that later runs map into memory in place of reading the jars.
 */
public final class ClassArchive {
    /** No server is at hand to exercise the drivers, so their classes are loaded by name. */
    private static final Pattern WANTED = Pattern.compile(
            "(dev/rowcall|org/postgresql|org/mariadb|org/duckdb|org/sqlite)/(?!.*(osgi|sspi|gss|xa/|pool|nativeimage|Jfr)).*\\.class");

    private ClassArchive() {}

    /** Takes the examples folder. */
    public static void main(String[] arguments) throws IOException, SQLException {
        try (Scratch scratch = Scratch.temporary()) {
            Console console = new Console(
                    Writer.nullWriter(),
                    new PrintWriter(Writer.nullWriter()),
                    Map.of(),
                    Path.of(arguments[0]).toAbsolutePath(),
                    Terminal.PLAIN,
                    Terminal.PLAIN,
                    false);
            String result = scratch.newPath(".rowcall").toString();
            for (String options : List.of(
                    "--format text", "--key txn_id", "--key txn_id --format json", "--key txn_id --where true")) {
                new Rowcall(console, new Cancellation())
                        .run(Stream.concat(
                                        Stream.of("diff", "till.csv", "ledger.csv", "-o", result),
                                        Stream.of(options.split(" ", -1)))
                                .toList());
            }
            List<String> show = new ArrayList<>(List.of("show", result, "--only", "different,only_in_source"));
            for (ReportFormat format : ReportFormat.values()) {
                show.addAll(List.of(
                        "--report", scratch.newPath("." + Labels.of(format)).toString()));
            }
            new Rowcall(console, new Cancellation()).run(show);
            new Rowcall(console, new Cancellation()).run(List.of("run", "checks.yaml", "--format", "text"));
            useShortcutsAndRepair(console, scratch);
        }
        for (String jar : System.getProperty("java.class.path").split(java.io.File.pathSeparator, -1)) {
            try (JarFile file = new JarFile(jar)) {
                file.stream()
                        .map(JarEntry::getName)
                        .filter(WANTED.asMatchPredicate())
                        .forEach(ClassArchive::load);
            }
        }
    }

    /** Lambdas are saved only if they have run, and it takes long to make hundreds of them. */
    private static void useShortcutsAndRepair(Console console, Scratch scratch) throws SQLException {
        Sides<Path> texts = new Sides<>("till.csv", "ledger.csv").map(console.folder()::resolve);
        Sides<Path> typed = Sides.of(side -> scratch.newPath(".parquet"));
        Path original = scratch.newPath(".duckdb");
        Path database = scratch.newPath(".duckdb");
        try (Connection connection = Embedded.open(new Resources(0, 1, scratch, new Cancellation()))) {
            for (Side side : Side.values()) {
                Jdbc.execute(
                        connection,
                        "COPY (FROM " + Embedded.fileArgument(texts.get(side)) + ") TO "
                                + Sql.text(typed.get(side).toString()));
            }
            Jdbc.execute(connection, Embedded.attach(database, "copy", "READ_WRITE"));
            Jdbc.execute(connection, "CREATE TABLE copy.ledger AS FROM " + Embedded.fileArgument(texts.target()));
            Jdbc.execute(connection, Embedded.attach(original, "original", "READ_WRITE"));
            Jdbc.execute(connection, "CREATE TABLE original.ledger AS FROM " + Embedded.fileArgument(texts.source()));
        }
        Options keyed = new Options(Map.of(), console.folder()).with(DiffOptions.KEY, "txn_id");
        for (Sides<Path> files : List.of(texts, typed)) {
            Sides<Endpoint> endpoints = files.map(file -> Endpoint.of(file.toString(), Optional.empty()));
            Internals.comparison(endpoints, DiffSpec.of(keyed, new Tuning(0, 1 << 20, 10)))
                    .countsOnly()
                    .run()
                    .close();
        }
        String result = scratch.newPath(".rowcall").toString();
        Rowcall rowcall = new Rowcall(console, new Cancellation());
        rowcall.run(List.of("diff", original.toString(), database.toString(), "--key", "txn_id", "--method", "vector"));
        rowcall.run(List.of("diff", typed.source().toString(), database.toString(), "--key", "txn_id", "-o", result));
        rowcall.run(List.of("sync", result, "--apply", "--yes"));
    }

    private static void load(String entry) {
        try {
            Class.forName(
                    entry.replace('/', '.').replaceFirst("\\.class$", ""), false, ClassArchive.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError ignored) {
            // It needs an optional library that is not shipped, so no run can load it either.
        }
    }
}
