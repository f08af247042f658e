package dev.rowcall.bench;

import java.util.List;

final class MatchScenarios {
    private MatchScenarios() {}

    @SuppressWarnings("UnusedVariable")
    static List<Scenario> all(long rows) {
        return List.of();
    }
}
