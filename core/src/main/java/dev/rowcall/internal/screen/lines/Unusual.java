package dev.rowcall.internal.screen.lines;

/** Ends the screen at something that only the full parser can read, or refuse in the right words. */
final class Unusual extends RuntimeException {
    Unusual() {
        super(null, null, false, false);
    }
}
