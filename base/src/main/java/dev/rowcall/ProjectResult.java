package dev.rowcall;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.project.output.Outputs;
import dev.rowcall.internal.project.run.CheckResult;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.result.SummaryJson;
import java.util.List;
import java.util.Optional;

/** How the checks of a project ended. */
public final class ProjectResult {
    private final RunResults run;
    private final Outputs.Delivery delivery;

    /**
     * How one check ended.
     *
     * @param name as in {@code suite.case.name}
     * @param errorCode present if it could not tell
     */
    public record Outcome(String name, boolean passed, String message, Optional<ErrorCode> errorCode) {}

    ProjectResult(RunResults run, Outputs.Delivery delivery) {
        this.run = run;
        this.delivery = delivery;
    }

    /** Whether every check passed or only warned, and every output was written. */
    public boolean passed() {
        return run.worst().letsPass() && delivery.failures().isEmpty();
    }

    public List<Outcome> checks() {
        return run.results().stream()
                .map(check -> new Outcome(
                        check.fullName(),
                        check.result() == CheckResult.Outcome.PASSED,
                        check.message(),
                        ErrorCode.of(check.errorCode())))
                .toList();
    }

    /** Why reports or a table of results could not be written. */
    public List<String> outputErrors() {
        return delivery.failures().stream().map(Problem::describe).toList();
    }

    /** As {@code rowcall run --format json} prints it. */
    public String toJson() {
        return SummaryJson.forPrograms(run);
    }

    /** As in "3 passed, 1 failed". */
    @Override
    public String toString() {
        return run.counts();
    }

    RunResults results() {
        return run;
    }

    Outputs.Delivery delivery() {
        return delivery;
    }
}
