package dev.rowcall.internal.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.rowcall.internal.project.NamedSource;
import dev.rowcall.internal.project.Validation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a watch going for each job that asks for one, and starts it anew when its definition changes. */
public final class JobWatches implements AutoCloseable {
    private final Roster roster;
    private final JobStates states;
    private final Map<Long, JobWatch> going = new ConcurrentHashMap<>();
    private final List<JobWatch> ending = new ArrayList<>();
    private boolean closed;

    public JobWatches(Roster roster, JobStates states) {
        this.roster = roster;
        this.states = states;
    }

    public synchronized void tick() {
        Map<Long, ServerJob> wanted = closed
                ? Map.of()
                : roster.jobs().stream()
                        .filter(job -> job.definition().watch().isPresent())
                        .collect(toMap(ServerJob::id, job -> job));
        for (Long id : Set.copyOf(going.keySet())) {
            if (!wanted.containsKey(id)) {
                JobWatch removed = requireNonNull(going.remove(id));
                removed.stop();
                ending.add(removed);
            }
        }
        wanted.forEach((id, job) -> {
            Optional<JobWatch> old = of(job);
            if (old.filter(watch -> settings(watch.job()).equals(settings(job))).isEmpty()) {
                old.ifPresent(JobWatch::stop);
                going.put(id, new JobWatch(job, states, old));
            }
        });
    }

    /** A new name is no reason for a new baseline. */
    private static List<Object> settings(ServerJob job) {
        Validation validation = job.definition().validation().orElseThrow();
        return List.of(
                validation.sources().map(NamedSource::access),
                validation.result(),
                validation.spec().groups().stream()
                        .map(group -> group.options().given())
                        .toList());
    }

    public Optional<JobWatch> of(ServerJob job) {
        return Optional.ofNullable(going.get(job.id()));
    }

    @Override
    public synchronized void close() {
        closed = true;
        tick();
        ending.forEach(JobWatch::await);
    }
}
