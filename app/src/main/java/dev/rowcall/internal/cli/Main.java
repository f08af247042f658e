package dev.rowcall.internal.cli;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.result.SummaryJson;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Starts the command, and stops its queries and removes its temporary files if it is interrupted. */
public final class Main {
    private static final long SECONDS_TO_CLEAN_UP = 30;

    private Main() {}

    public static void main(String[] arguments) {
        // The driver would print its own copy of each error.
        System.setProperty("mariadb.logging.disable", "true");
        // Looking for Groovy would open every jar, and no option has a type that needs a converter.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.*");
        setUpLogging(List.of(arguments).contains(Invocation.VERBOSE.flagName()));
        warmUp(List.of(arguments));
        Cancellation cancellation = new Cancellation();
        if (List.of(arguments).indexOf(WatchCommand.NAME) == 0) {
            Signals.insteadOfExiting(cancellation::cancel);
        }
        CountDownLatch finished = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (finished.getCount() > 0) {
                Parallel.start(cancellation::cancel);
                await(finished);
            }
        }));
        int status = Rowcall.FAILED;
        try {
            status = new Rowcall(Console.ofProcess(), cancellation).run(List.of(arguments));
        } finally {
            // Exit status 1 means differences, and is what Java would give for a crash.
            finished.countDown();
            System.exit(status);
        }
    }

    /** Only Rowcall's own log is ever shown. Those of drivers may hold values, and repeat each error. */
    private static void setUpLogging(boolean verbose) {
        System.setProperty("java.util.logging.config.class", "java.lang.Object");
        Map.of(
                        "defaultLogLevel",
                        "off",
                        "log.dev.rowcall",
                        verbose ? "debug" : "off",
                        "showThreadName",
                        "false",
                        "showShortLogName",
                        "true")
                .forEach((name, value) -> System.setProperty("org.slf4j.simpleLogger." + name, value));
    }

    /** Readies on other cores, while the words are parsed, what the files that they name will need. */
    private static void warmUp(List<String> words) {
        boolean result = words.stream().anyMatch(word -> word.endsWith(".rowcall"));
        if (result || words.stream().anyMatch(word -> word.endsWith(".parquet") || word.endsWith(".duckdb"))) {
            Parallel.start(() -> {
                Embedded.warmUp();
                if (result) {
                    SummaryJson.warmUp();
                }
            });
        }
    }

    private static void await(CountDownLatch finished) {
        try {
            finished.await(SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
