package dev.rowcall.internal.row;

import dev.rowcall.internal.value.ProfileFeed;
import dev.rowcall.internal.value.Tag;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Steps through the values of a packed row. It starts before the first. */
public final class Cursor {
    private final byte[] bytes;
    private final int limit;
    private int start;
    private int end;

    Cursor(byte[] bytes, int from, int limit) {
        this.bytes = bytes;
        this.limit = limit;
        this.start = from;
        this.end = from;
    }

    public void next() {
        start = end;
        end = Packing.end(bytes, start);
    }

    public Tag tag() {
        return Packing.tag(bytes[start]);
    }

    public boolean isEmptyText() {
        return bytes[start] == Packing.TEXT && end - start == 5;
    }

    public Value value() {
        return Packing.unpack(bytes, start);
    }

    /** Steps to the next value, which must be a whole number. */
    public long nextInteger() {
        next();
        return ((Value.Int) value()).value();
    }

    /** For a value of text. */
    public void addTo(ProfileFeed feed) {
        feed.add(bytes, start + 5, end);
    }

    /** True only if one value is text that spells the other exactly as engines write it. It decodes neither. */
    public boolean isPlainlySpelled(Cursor other) {
        Cursor text = bytes[start] == Packing.TEXT ? this : other;
        Cursor typed = text == this ? other : this;
        return text.bytes[text.start] == Packing.TEXT
                && new PlainText(text.bytes, text.start + 5, text.end).spells(typed.bytes, typed.start);
    }

    public boolean isIdentical(Cursor other) {
        return Arrays.equals(bytes, start, end, other.bytes, other.start, other.end);
    }

    /** The values at these positions after the current one, which must ascend. */
    public List<Value> pick(List<Integer> positions) {
        List<Value> values = new ArrayList<>(positions.size());
        for (int at = 0; values.size() < positions.size(); at++) {
            next();
            if (at == positions.get(values.size())) {
                values.add(value());
            }
        }
        return values;
    }

    /** All values after the current one. */
    public List<Value> remaining() {
        List<Value> values = new ArrayList<>();
        while (end < limit) {
            next();
            values.add(value());
        }
        return values;
    }

    byte[] bytes() {
        return bytes;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }
}
