package dev.rowcall.internal.compare;

/**
 * The sizes at which a quicker way starts to pay. They never change a result, so tests set them low.
 *
 * @param embeddedBytes files from this size on are screened inside DuckDB
 * @param partBytes the least that is worth a connection of its own
 * @param sampleRows how many first rows suggest a text file's kinds, or a key
 */
public record Tuning(long embeddedBytes, long partBytes, int sampleRows) {
    public static final Tuning DEFAULT = new Tuning(16L << 20, 64L << 20, 10_000);
}
