package dev.rowcall.bench;

import java.util.List;

final class SyncScenarios {
    private SyncScenarios() {}

    @SuppressWarnings("UnusedVariable")
    static List<Scenario> all(long rows) {
        return List.of();
    }
}
