package dev.rowcall.bench;

import dev.rowcall.testkit.Programs;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;

/** The programs that the benchmark runs. Each is installed when it is first asked for, if it is missing. */
record Tools(Path checkout) {
    /** The command under test: {@code $ROWCALL}, or else the checkout's own launcher. */
    String rowcall() {
        return System.getenv()
                .getOrDefault("ROWCALL", checkout.resolve("rowcall").toString());
    }

    Path gnuTime() {
        return debianProgram("time", "time");
    }

    Path ptTableSync() {
        return debianProgram("percona-toolkit", "pt-table-sync");
    }

    Path duckDbShell() {
        install("conda_forge duckdb duckdb-cli");
        return Programs.condaEnvironment("duckdb").resolve("bin/duckdb");
    }

    Path pythonWithDatacompy() {
        install("conda_forge datacompy datacompy polars");
        return Programs.condaEnvironment("datacompy").resolve("bin/python");
    }

    void installDebian(String debianPackage, String program) {
        install("debian " + debianPackage + "=" + program);
    }

    private Path debianProgram(String debianPackage, String program) {
        return Programs.find(program).orElseGet(() -> {
            installDebian(debianPackage, program);
            return Programs.find(program).orElseThrow(() -> new BenchmarkFailure(program + " is not on the PATH"));
        });
    }

    private void install(String call) {
        ProcessBuilder installer = new ProcessBuilder("sh", "-euc", ". scripts/install.sh; " + call)
                .directory(checkout.toFile())
                .redirectInput(Redirect.INHERIT)
                .redirectError(Redirect.INHERIT);
        try {
            if (installer.start().onExit().join().exitValue() != 0) {
                throw new BenchmarkFailure("Could not install: " + call);
            }
        } catch (IOException e) {
            throw new BenchmarkFailure("Cannot run the installer", e);
        }
    }

    Path sparkHome() {
        install("conda_forge pyspark --no-deps pyspark=4.1.2");
        return Programs.sparkHome();
    }
}
