package dev.rowcall.internal.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs {@code rowcall match} on data.csv and reference.csv in a test's folder. */
record MatchFiles(Cli cli) {
    static final String POLICIES = "policy,type\n1,Renewl\n2,Renewal\n3,Banana\n4,new business\n5,Renewl\n";
    static final String TYPES = "type\nRenewal\nNew Business\nCancellation\n";

    MatchFiles(Path folder) {
        this(new Cli(folder));
    }

    /** The options are split at spaces. */
    Cli.Outcome match(String data, String reference, String options) {
        cli.write("data.csv", data);
        cli.write("reference.csv", reference);
        return cli.run(("match data.csv reference.csv " + options).strip().split(" ", -1));
    }

    Cli.Outcome policies(String options) {
        return match(POLICIES, TYPES, "--column type " + options);
    }

    String read(String name) {
        try {
            return Files.readString(cli.folder().resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each invalid value with its match, as in {@code Renewl>Renewal} and {@code Banana>null}. */
    static List<String> mappings(Cli.Outcome outcome) {
        return outcome.json()
                .path("mappings")
                .valueStream()
                .map(mapping -> mapping.path("value").asText() + ">"
                        + mapping.path("match").asText())
                .toList();
    }
}
