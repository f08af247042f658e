package dev.rowcall.internal.diff.spec;

/**
 * The sizes at which a quicker way starts to pay. They never change a result, so tests set them low.
 *
 * @param shortcutBytes files from this size on are screened without parsing their equal rows
 * @param partBytes the least that is worth a connection or a thread of its own
 * @param sampleRows how many first rows suggest a text file's kinds, or a key
 * @param rangeBytes the least that is worth a key range of its own
 */
public record Tuning(long shortcutBytes, long partBytes, int sampleRows, long rangeBytes) {
    public static final Tuning DEFAULT = new Tuning(16L << 20, 64L << 20, 10_000);

    public Tuning(long shortcutBytes, long partBytes, int sampleRows) {
        this(shortcutBytes, partBytes, sampleRows, 32L << 20);
    }
}
