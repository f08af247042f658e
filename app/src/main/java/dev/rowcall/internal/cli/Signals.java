package dev.rowcall.internal.cli;

import java.lang.reflect.Proxy;
import java.util.List;

/** Lets a command that Ctrl-C or SIGTERM ends choose its own exit status, which a shutdown hook cannot. */
final class Signals {
    private Signals() {}

    /** By reflection, since the compiler warns of these classes with no way to say that they are meant. */
    static void insteadOfExiting(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object handling = Proxy.newProxyInstance(
                    Signals.class.getClassLoader(), new Class<?>[] {handler}, (self, method, arguments) -> {
                        action.run();
                        return null;
                    });
            for (String name : List.of("INT", "TERM")) {
                signal.getMethod("handle", signal, handler)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handling);
            }
        } catch (ReflectiveOperationException ignored) {
            // The shutdown hook still ends it in order, with the signal's own status.
        }
    }
}
