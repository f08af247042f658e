/** Reads a pair a range of keys at a time, and keeps what each range gave, so that none is read twice. */
package dev.rowcall.internal.diff.range;
