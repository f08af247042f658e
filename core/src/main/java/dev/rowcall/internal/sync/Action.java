package dev.rowcall.internal.sync;

/** What is done to a row, in the order that frees a unique value before it is taken. */
enum Action {
    DELETE,
    UPDATE,
    INSERT;

    Action inverse() {
        return this == UPDATE ? UPDATE : this == DELETE ? INSERT : DELETE;
    }
}
