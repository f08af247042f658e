package dev.rowcall.bench;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A program with its arguments. */
record Command(List<String> words, boolean discardsOutput) {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./-]+");

    static Command of(Object... words) {
        return new Command(Stream.of(words).map(Object::toString).toList(), false);
    }

    Command with(List<String> moreWords) {
        return new Command(Stream.concat(words.stream(), moreWords.stream()).toList(), discardsOutput);
    }

    Command onSpark(Path home) {
        return of("env", "SPARK_HOME=" + home, "SPARK_LOCAL_IP=127.0.0.1").with(words);
    }

    Command discardingOutput() {
        return new Command(words, true);
    }

    /** As one would type it into a shell. */
    @Override
    public String toString() {
        return words.stream().map(Command::quote).collect(joining(" ")) + (discardsOutput ? " >/dev/null" : "");
    }

    private static String quote(String word) {
        return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
