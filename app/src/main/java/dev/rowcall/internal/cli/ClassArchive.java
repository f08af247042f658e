package dev.rowcall.internal.cli;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.report.ReportFormat;
import dev.rowcall.internal.report.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    public static void main(String[] arguments) throws IOException {
        try (Scratch scratch = Scratch.temporary()) {
            Console console = new Console(
                    Writer.nullWriter(),
                    new PrintWriter(Writer.nullWriter()),
                    Map.of(),
                    Path.of(arguments[0]),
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

    private static void load(String entry) {
        try {
            Class.forName(
                    entry.replace('/', '.').replaceFirst("\\.class$", ""), false, ClassArchive.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError ignored) {
            // It needs an optional library that is not shipped, so no run can load it either.
        }
    }
}
