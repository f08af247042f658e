package dev.rowcall.bench;

/** Holds generated tables in one format or on one engine, and makes each when it is first asked for. */
interface Store {
    /** Where the table is, as {@code rowcall diff} takes it. */
    String place(Table table);

    /** Whether Rowcall can find the table's key without being told. */
    boolean declaresKey(Table table);
}
