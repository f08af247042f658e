package dev.rowcall.internal.project.run;

import dev.rowcall.internal.base.Words;
import java.util.Comparator;
import java.util.List;

/** All results of one run of a project. The names of the components are the JSON format. */
public record RunResults(int format, String project, String started, double seconds, List<CheckResult> results) {
    public static final int FORMAT = 1;

    public long count(CheckResult.Outcome outcome) {
        return results.stream().filter(result -> result.result() == outcome).count();
    }

    public CheckResult.Outcome worst() {
        return results.stream()
                .map(CheckResult::result)
                .max(Comparator.naturalOrder())
                .orElse(CheckResult.Outcome.ERROR);
    }

    /** Those that passed or only warned. */
    public long passing() {
        return results.stream().filter(result -> result.result().letsPass()).count();
    }

    /** As in "3 passed, 1 failed". */
    public String counts() {
        long errors = count(CheckResult.Outcome.ERROR);
        return Words.number(count(CheckResult.Outcome.PASSED)) + " passed, "
                + (count(CheckResult.Outcome.WARNED) == 0
                        ? ""
                        : Words.number(count(CheckResult.Outcome.WARNED)) + " warned, ")
                + Words.number(count(CheckResult.Outcome.FAILED)) + " failed"
                + (errors == 0 ? "" : ", " + Words.count(errors, "error"));
    }

    public List<CheckResult> worstFirst() {
        return results.stream()
                .sorted(Comparator.comparing(CheckResult::result).reversed())
                .toList();
    }
}
