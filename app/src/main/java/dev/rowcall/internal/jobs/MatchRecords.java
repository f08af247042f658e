package dev.rowcall.internal.jobs;

import static java.util.stream.Collectors.toMap;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.history.History;
import dev.rowcall.internal.history.JobRecords;
import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.match.DecisionsFile;
import dev.rowcall.internal.match.MatchReport;
import dev.rowcall.internal.match.ReferenceList;
import dev.rowcall.internal.match.StoredMatch;
import dev.rowcall.internal.option.Budget;
import dev.rowcall.internal.option.MatchOptions;
import dev.rowcall.internal.project.ReferenceCheckEntry;
import dev.rowcall.internal.result.SummaryJson;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;

/** What the history holds of reference checks. */
public record MatchRecords(History history) {
    private static final int SEARCHED_RUNS = 1000;

    public StoredMatch of(Run run) {
        if (run.kind() != Run.Kind.REFERENCE_CHECK) {
            throw Problem.usage("Run " + run.id() + " is no reference check");
        }
        try {
            return StoredMatch.parse(
                    Files.readString(history.file(run.id(), ".json")),
                    () -> history.jobs().approvals(run.jobId()));
        } catch (IOException e) {
            throw Problem.of("Run " + run.id() + " has no such result", e);
        }
    }

    /** The job's last run that checked anything. */
    public Optional<Run> latest(ServerJob job) {
        return history.latest(job.id(), SEARCHED_RUNS).stream()
                .filter(run -> run.state() == Run.State.FINISHED
                        && run.kind() == Run.Kind.REFERENCE_CHECK
                        && Files.exists(history.file(run.id(), ".json")))
                .findFirst();
    }

    void keep(Run run, ServerJob job, MatchReport report) {
        PendingFile.write(
                history.file(run.id(), ".json"),
                SummaryJson.compact(StoredMatch.of(report, latest(job).map(this::of))));
    }

    /** Moves the decisions that the first release kept in the history into the check's mappings file, once. */
    public void moveDecisions(long job, ReferenceCheckEntry check) {
        synchronized (MatchRecords.class) {
            Map<Subject, String> old = history.jobs().approvals(job);
            if (old.isEmpty()
                    || history.jobs()
                            .recall(job, JobRecords.Fact.DECISIONS_MOVED)
                            .isPresent()) {
                return;
            }
            try (Scratch scratch = Scratch.temporary()) {
                Resources resources = Budget.DEFAULT.resources(scratch, new Cancellation());
                DecisionsFile file = ReferenceList.read(
                                check.spec().columns().get(0), check.sources().target(), resources)
                        .decisions();
                file.decide(
                        old.entrySet().stream().collect(toMap(Map.Entry::getKey, each -> Optional.of(each.getValue()))),
                        resources);
                history.jobs().remember(job, JobRecords.Fact.DECISIONS_MOVED, file.name());
            }
        }
    }

    /** The first release kept a strength here too, where {@code rowcall run} could not see it. */
    public Optional<String> lostStrength(ServerJob job) {
        return history.jobs()
                .recall(job.id(), JobRecords.Fact.STRENGTH)
                .filter(strength -> job.definition()
                        .referenceCheck()
                        .filter(check -> check.spec().columns().stream()
                                .anyMatch(column -> column.policy().corrects()
                                        && !column.reading().has(MatchOptions.STRENGTH)
                                        && column.policy().strength() != Double.parseDouble(strength)))
                        .isPresent())
                .map(strength -> job.name() + " had the strength " + strength
                        + " from its page, and now takes it only from the project. Give it a Strength there");
    }
}
