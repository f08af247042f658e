package dev.rowcall.internal.compare;

/** How a pair is screened. */
public enum Method {
    AUTO,
    FULL,
    FAST,
    VECTOR,
    KEY
}
