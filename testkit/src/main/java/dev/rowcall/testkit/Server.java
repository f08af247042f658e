package dev.rowcall.testkit;

import java.nio.file.Path;

/** A database server that belongs to this JVM. It stops on {@link #close()}, or at the latest when the JVM exits. */
public interface Server extends AutoCloseable {
    /** Makes a new, uniquely named UTF-8 database and runs the statements in it. */
    Database createDatabase(String... statements);

    /** A database that already exists, such as one that an earlier run left in a kept folder. */
    Database database(String name);

    int port();

    /** The engine's own command-line client. */
    Path client();

    @Override
    void close();
}
