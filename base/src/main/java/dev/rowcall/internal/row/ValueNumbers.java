package dev.rowcall.internal.row;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rowcall.internal.value.Value;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers lists of values from 0, in the order they first came. They lie packed in one array, since a look-up among
 * objects waits for memory five times. For one thread.
 */
public final class ValueNumbers {
    private static final Hasher64 HASHER = Hashing.komihash5_0();
    /** Before each entry's bytes come its number and their length. */
    private static final int HEAD = 2 * Integer.BYTES;

    private final RowBuilder packed = new RowBuilder(unused -> {});
    /** Half a hash, then where the entry's bytes start; 0 if the slot is free. */
    private long[] slots = new long[64];

    private byte[] entries = new byte[1024];
    private int used;
    private int size;

    /** The next number, if the values are new. */
    public int number(List<Value> values) {
        byte[] bytes = pack(values);
        int hash = (int) HASHER.hashBytesToLong(bytes);
        int slot = find(bytes, hash);
        return slots[slot] != 0 ? numberAt(slot) : insert(slot, bytes, hash);
    }

    /** Or -1. */
    public int numberIfPresent(List<Value> values) {
        byte[] bytes = pack(values);
        int slot = find(bytes, (int) HASHER.hashBytesToLong(bytes));
        return slots[slot] != 0 ? numberAt(slot) : -1;
    }

    private byte[] pack(List<Value> values) {
        for (int i = 0; i < values.size(); i++) {
            packed.put(values.get(i));
        }
        byte[] bytes = packed.toBytes();
        packed.endRow();
        return bytes;
    }

    private int numberAt(int slot) {
        return (int) Packing.INT.get(entries, (int) slots[slot] - HEAD);
    }

    private int find(byte[] bytes, int hash) {
        int slot = hash & (slots.length - 1);
        while (slots[slot] != 0 && (hashOf(slots[slot]) != hash || !holds((int) slots[slot], bytes))) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private static int hashOf(long slot) {
        return (int) (slot >>> Integer.SIZE);
    }

    private boolean holds(int start, byte[] bytes) {
        int length = (int) Packing.INT.get(entries, start - Integer.BYTES);
        return Arrays.equals(entries, start, start + length, bytes, 0, bytes.length);
    }

    private int insert(int slot, byte[] bytes, int hash) {
        int start = used + HEAD;
        used = Math.addExact(start, bytes.length);
        if (used > entries.length) {
            entries = Arrays.copyOf(entries, Math.max(used, entries.length * 2));
        }
        Packing.INT.set(entries, start - HEAD, size);
        Packing.INT.set(entries, start - Integer.BYTES, bytes.length);
        System.arraycopy(bytes, 0, entries, start, bytes.length);
        slots[slot] = (long) hash << Integer.SIZE | start;
        if (++size * 2 > slots.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[old.length * 2];
        for (long entry : old) {
            int slot = hashOf(entry) & (slots.length - 1);
            while (entry != 0 && slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] |= entry;
        }
    }
}
