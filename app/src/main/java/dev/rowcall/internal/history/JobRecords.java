package dev.rowcall.internal.history;

import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.result.SummaryJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Which job is which, and what each keeps beyond its runs and so beyond their retention. */
public final class JobRecords {
    private final Store store;

    /** What a job keeps. */
    public enum Fact {
        COVERED_UNTIL,
        LAST_VERDICT,
        VERDICT_SINCE,
        OVERDUE_SINCE,
        LAST_DUE,
        /** The one that {@link #LAST_DUE} goes by. */
        SCHEDULE,
        /** Of the first release, which kept it here. */
        STRENGTH,
        DECISIONS_MOVED
    }

    private record Known(long id, JobTraits traits, boolean present) {}

    /** From the surest sign that two are one job. The last is for a history that knew jobs only by their names. */
    private static final List<BiPredicate<Known, JobTraits>> SIGNS = List.of(
            (known, job) -> !job.isInProject() && known.traits.origin().equals(job.origin()),
            (known, job) ->
                    isPeer(known, job) && same(known, job, JobTraits::name) && same(known, job, JobTraits::definition),
            (known, job) -> isPeer(known, job) && same(known, job, JobTraits::definition),
            (known, job) -> isPeer(known, job) && same(known, job, JobTraits::name),
            (known, job) -> isPeer(known, job) && same(known, job, JobTraits::subject),
            (known, job) -> job.isInProject() && known.traits.equals(job),
            (known, job) -> known.present && known.traits.origin().isEmpty() && same(known, job, JobTraits::name));

    JobRecords(Store store) {
        this.store = store;
    }

    private static boolean isPeer(Known known, JobTraits job) {
        return known.present && known.traits.isInProject() && job.isInProject() && same(known, job, JobTraits::kind);
    }

    private static boolean same(Known known, JobTraits job, Function<JobTraits, String> trait) {
        return !trait.apply(job).isEmpty() && trait.apply(job).equals(trait.apply(known.traits));
    }

    /** Takes all the jobs that there are now, and gives each its number. Where a sign fits several, it counts for none. */
    public Map<JobTraits, Long> identify(List<JobTraits> jobs) {
        Map<JobTraits, Long> ids = new HashMap<>();
        store.transaction(() -> {
            List<Known> known = new ArrayList<>(store.query(
                    "SELECT * FROM jobs",
                    row -> new Known(
                            row.getLong(1),
                            new JobTraits(
                                    row.getString(2),
                                    row.getString(3),
                                    row.getString(4),
                                    row.getString(5),
                                    row.getString(6)),
                            row.getBoolean(7))));
            List<JobTraits> left = new ArrayList<>(jobs);
            for (BiPredicate<Known, JobTraits> sign : SIGNS) {
                for (JobTraits job : List.copyOf(left)) {
                    List<Known> fitting =
                            known.stream().filter(each -> sign.test(each, job)).toList();
                    if (fitting.size() == 1
                            && left.stream()
                                            .filter(other -> sign.test(fitting.get(0), other))
                                            .count()
                                    == 1) {
                        ids.put(job, fitting.get(0).id);
                        known.remove(fitting.get(0));
                        left.remove(job);
                    }
                }
            }
            store.update("UPDATE jobs SET present = 0");
            jobs.forEach(job -> ids.put(job, keep(job, Optional.ofNullable(ids.get(job)))));
            forgetSchedulesOfAbsent();
        });
        return ids;
    }

    private long keep(JobTraits job, Optional<Long> known) {
        long id = known.orElseGet(() -> store.query(
                        "INSERT INTO jobs VALUES (NULL, '', '', '', '', '', 1) RETURNING id", row -> row.getLong(1))
                .get(0));
        store.update(
                "UPDATE jobs SET name = ?, kind = ?, origin = ?, subject = coalesce(nullif(?, ''), subject), definition = coalesce(nullif(?, ''), definition), present = 1 WHERE id = ?",
                job.name(),
                job.kind(),
                job.origin(),
                job.subject(),
                job.definition(),
                id);
        return id;
    }

    /** A job that is gone does not make up for the time when it comes back. */
    private void forgetSchedulesOfAbsent() {
        store.update(
                "DELETE FROM facts WHERE name IN ('SCHEDULE', 'LAST_DUE', 'OVERDUE_SINCE') AND job IN (SELECT id FROM jobs WHERE NOT present)");
    }

    /** For a saved comparison that is about to be in another file. */
    public void move(long job, String origin) {
        store.update("UPDATE jobs SET origin = ? WHERE id = ?", origin, job);
    }

    /** The job that has the name now, or else the last that had it. */
    public Optional<Long> named(String name) {
        return store
                .query("SELECT id FROM jobs WHERE name = ? ORDER BY present DESC, id DESC", row -> row.getLong(1), name)
                .stream()
                .findFirst();
    }

    public Optional<String> recall(long job, Fact fact) {
        return store
                .query("SELECT value FROM facts WHERE job = ? AND name = ?", row -> row.getString(1), job, fact.name())
                .stream()
                .findFirst();
    }

    public void remember(long job, Fact fact, String value) {
        store.update("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", job, fact.name(), value);
    }

    public void forget(long job, Fact fact) {
        store.update("DELETE FROM facts WHERE job = ? AND name = ?", job, fact.name());
    }

    /** Those that the first release kept here. Its runs' records rely on them. */
    public Map<Subject, String> approvals(long job) {
        return store
                .query(
                        "SELECT subject, match FROM decisions WHERE job = ?",
                        row -> Map.entry(SummaryJson.parse(row.getString(1), Subject.class), row.getString(2)),
                        job)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
