package dev.rowcall.internal.match;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.mapping.MappingsFile;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.match.fuzzy.Entry;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The mappings that the user approved, checked against the reference. An empty match means "leave it". */
final class Approvals {
    private final Map<Subject, String> matches = new TreeMap<>();
    private final Map<List<Value>, Map<String, String>> byContext = new HashMap<>();
    private final Map<String, String> inAnyContext = new HashMap<>();
    private final Map<List<Value>, Map<String, String>> lapsed = new HashMap<>();
    private final List<String> complaints = new ArrayList<>();
    private final Reference reference;

    Approvals(List<MappingsFile.Line> lines, Reference reference, Equality equality) {
        this.reference = reference;
        Set<String> everywhere = lines.isEmpty()
                ? Set.of()
                : reference.items().map(item -> item.value().text()).collect(Collectors.toSet());
        for (MappingsFile.Line line : lines) {
            Subject subject = line.subject();
            Optional<List<Value>> context =
                    subject.context().isEmpty() ? Optional.empty() : Optional.of(equality.context(subject));
            Predicate<String> known =
                    text -> context.map(cells -> reference.named(text, cells).isPresent())
                            .orElseGet(() -> everywhere.contains(text));
            Optional<String> held = line.match().isBlank()
                    ? Optional.of("")
                    : Stream.of(line.match(), line.match().strip(), "'" + line.match())
                            .filter(known)
                            .findFirst();
            if (held.isEmpty()) {
                lapsed.computeIfAbsent(context.orElse(List.of()), unused -> new HashMap<>())
                        .put(subject.value(), line.match());
                complaints.add(line.place() + " maps " + quoted(subject.value()) + " to " + quoted(line.match())
                        + ", which the reference does not hold" + (context.isPresent() ? " in that context" : ""));
                matches.putIfAbsent(subject, line.match());
                continue;
            }
            String match = held.get();
            String earlier = context.map(cells -> byContext.computeIfAbsent(cells, unused -> new HashMap<>()))
                    .orElse(inAnyContext)
                    .put(subject.value(), match);
            if (earlier != null && !earlier.equals(match)) {
                throw Problem.data(
                        line.place() + " gives " + quoted(subject.value()) + " a second, different match. Keep one");
            }
            matches.put(subject, match);
        }
    }

    Map<Subject, String> all() {
        return Collections.unmodifiableMap(matches);
    }

    Optional<String> find(String value, List<Value> context) {
        return Optional.ofNullable(byContext.getOrDefault(context, Map.of()).get(value))
                .or(() -> Optional.ofNullable(inAnyContext.get(value)).filter(match -> fits(match, context)));
    }

    /** The match that was approved for a value, if the reference has lost it and there is no other. */
    Optional<String> lapsed(String value, List<Value> context) {
        return Stream.of(context, List.<Value>of())
                .flatMap(cells ->
                        Stream.ofNullable(lapsed.getOrDefault(cells, Map.of()).get(value)))
                .findFirst()
                .filter(unused -> find(value, context).isEmpty());
    }

    List<String> warnings() {
        return complaints.stream()
                .limit(1)
                .map(first -> first
                        + (complaints.size() == 1
                                ? ""
                                : (complaints.size() == 2 ? ", and so does " : ", and so do ")
                                        + Words.count(complaints.size() - 1L, "more row"))
                        + ". Such a value is left for review")
                .toList();
    }

    /** All that holds in a context, for guesses to learn from. */
    List<Entry> lessons(List<Value> context) {
        return waypoints(context).toList();
    }

    /** Whether the value's mapping names a match that only other contexts hold. It is then not guessed at either. */
    boolean isForOtherContexts(String value, List<Value> context) {
        return inAnyContext.containsKey(value) && find(value, context).isEmpty();
    }

    /** A value that the reference holds is no waypoint, since an exact match wins. */
    Stream<Entry> waypoints(List<Value> context) {
        return Stream.concat(
                        byContext.getOrDefault(context, Map.of()).keySet().stream(), inAnyContext.keySet().stream())
                .filter(value ->
                        !value.isEmpty() && reference.named(value, context).isEmpty())
                .flatMap(value -> find(value, context).map(match -> new Entry(value, match)).stream());
    }

    private boolean fits(String match, List<Value> context) {
        return match.isEmpty() || reference.named(match, context).isPresent();
    }

    private static String quoted(String value) {
        return "'" + Terminal.cut(value, 60) + "'";
    }
}
