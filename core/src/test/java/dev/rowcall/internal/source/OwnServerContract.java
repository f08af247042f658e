package dev.rowcall.internal.source;

import dev.rowcall.internal.testing.RemoteEngines;
import dev.rowcall.internal.testing.TestEngine;

/**
 * The contract, on the server that {@code ROWCALL_TEST_URL} names. It runs only when asked for by name, as
 * docs/engines.md shows.
 */
class OwnServerContract extends DialectContract {
    @Override
    TestEngine engine() {
        return RemoteEngines.ownEngine();
    }
}
