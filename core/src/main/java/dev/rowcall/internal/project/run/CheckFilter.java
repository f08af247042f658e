package dev.rowcall.internal.project.run;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.project.Check;
import dev.rowcall.internal.project.Identity;
import java.util.List;

/** Which checks to run. Empty lists leave nothing out. */
public record CheckFilter(List<String> globs, List<String> tags, List<String> excludedTags) {
    /** A list or a template that could not be read stays, unless its own tags exclude it: it may hold what was asked for. */
    public boolean accepts(Check check) {
        Identity identity = check.identity();
        if (hasAny(identity, excludedTags)) {
            return false;
        }
        return (check instanceof Check.Broken broken && broken.mayHideOthers())
                || ((tags.isEmpty() || hasAny(identity, tags))
                        && (globs.isEmpty()
                                || globs.stream()
                                        .anyMatch(glob -> Names.matchesGlob(glob, identity.name())
                                                || Names.matchesGlob(glob, identity.fullName()))));
    }

    private static boolean hasAny(Identity identity, List<String> wanted) {
        return identity.tags().stream().anyMatch(tag -> wanted.stream().anyMatch(tag::equalsIgnoreCase));
    }
}
