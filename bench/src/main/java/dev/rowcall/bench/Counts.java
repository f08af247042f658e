package dev.rowcall.bench;

/** How many keys of a comparison fall in each class. */
record Counts(long inSync, long different, long onlyInSource, long onlyInTarget) {
    long sourceRows() {
        return inSync + different + onlyInSource;
    }

    long targetRows() {
        return inSync + different + onlyInTarget;
    }

    boolean allInSync() {
        return different + onlyInSource + onlyInTarget == 0;
    }

    /** What a comparison that looks at no value finds. */
    Counts presenceOnly() {
        return new Counts(inSync + different, 0, onlyInSource, onlyInTarget);
    }

    /** As the baselines that count print it. */
    String asCsv() {
        return inSync + "," + different + "," + onlyInSource + "," + onlyInTarget;
    }
}
