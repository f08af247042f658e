package dev.rowcall.internal.project;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.match.MatchJob;
import dev.rowcall.internal.option.MatchOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.project.definition.Definition;
import dev.rowcall.internal.project.definition.Key;
import dev.rowcall.internal.project.definition.Keys;
import java.util.Optional;
import java.util.function.Function;

/** A check of a column against a reference table. The data is the source, and the reference the target. */
public record ReferenceCheck(Identity identity, Sides<NamedSource> sources, Options options, Optional<Timing> schedule)
        implements Check {
    static ReferenceCheck of(Definition definition, Function<Key, NamedSource> sources) {
        Identity identity = Identity.of(definition);
        definition.required(Keys.DATA);
        definition.required(Keys.REFERENCE);
        Options options = definition.options(MatchOptions.all());
        definition.check(MatchOptions.all(), () -> MatchJob.check(options));
        Sides<NamedSource> sides = new Sides<>(sources.apply(Keys.DATA), sources.apply(Keys.REFERENCE));
        return new ReferenceCheck(identity, sides, Validation.withReading(options, sides), Timing.of(definition));
    }

    public ReferenceCheck withOptions(Options others) {
        return new ReferenceCheck(identity, sources, others, schedule);
    }

    public MatchJob job(Cancellation cancellation) {
        return new MatchJob(sources.map(NamedSource::endpoint), options, cancellation);
    }
}
