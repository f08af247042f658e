package dev.rowcall.internal.lake;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.value.IsoDates;
import dev.rowcall.internal.value.RuleList;
import dev.rowcall.internal.value.Times;
import dev.rowcall.internal.value.Value;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** An earlier state of a table, as {@code --as-of} names it. */
public sealed interface AsOf {
    /** A Delta table's version, or the id of an Iceberg table's snapshot. */
    record Numbered(long number) implements AsOf {}

    /** The last state that was committed by this time. */
    record Timed(Instant time) implements AsOf {}

    static Optional<AsOf> of(SourceRequest place) {
        Options options = place.options();
        return options.parse(
                options.form(DiffOptions.AS_OF, place.side()),
                (flag, text) -> parse(flag, text.strip(), RuleList.of(options).zone()));
    }

    private static AsOf parse(String flag, String text, ZoneId zone) {
        if (text.matches("-?\\d{1,19}") && new BigInteger(text).bitLength() < Long.SIZE) {
            return new Numbered(Long.parseLong(text));
        }
        Optional<Duration> age = Amounts.tryDuration(text);
        if (age.isPresent()) {
            return new Timed(Instant.now().minus(age.get()));
        }
        Value read = IsoDates.read(text);
        if (read == null || !(Times.convert(read, true, zone) instanceof Value.Timestamp at)) {
            throw Problem.usage(flag
                    + " needs a version or snapshot id such as 12, a time such as 2024-03-14T10:00:00Z or an age such as 2h, not '"
                    + text + "'");
        }
        Instant time = at.local().toInstant(ZoneOffset.UTC);
        if (time.isAfter(Instant.now())) {
            throw Problem.usage(flag + " " + text + " is yet to come. Leave it out to read the latest version");
        }
        return new Timed(time);
    }
}
