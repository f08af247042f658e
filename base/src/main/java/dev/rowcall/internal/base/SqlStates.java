package dev.rowcall.internal.base;

import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Tells from the standard's SQL state, which most drivers give, what sort of failure a database reported. */
final class SqlStates {
    /** MySQL gives only the general state for a lock wait (1205), a killed query (1317) and a statement's time limit. */
    private static final Set<Integer> PASSING_NUMBERS = Set.of(1205, 1317, 3024);

    private static final int MARIADB_CONNECTION_KILLED = 1927;

    /** MySQL's for a full server, and for a login at its limits. */
    private static final Set<Integer> CROWDED_NUMBERS = Set.of(1040, 1203, 1226);

    private SqlStates() {}

    /** The server, the database or the login may have no further connection. */
    static boolean isCrowded(SQLException failure) {
        String state = Objects.toString(failure.getSQLState(), "");
        return state.equals("53300")
                || (state.matches("08004|42000|HY000") && CROWDED_NUMBERS.contains(failure.getErrorCode()));
    }

    /** A connection that is lost or refused, a shutdown, a standby's conflict or a deadlock. Not a statement that somebody cancelled. */
    static boolean isOutage(SQLException failure) {
        return codeOf(failure) == Problem.Code.TRANSIENT
                && (Objects.toString(failure.getSQLState(), "").matches("08...|57P0[1-4]|40001|40P01")
                        || isCrowded(failure)
                        || failure.getErrorCode() == MARIADB_CONNECTION_KILLED
                        || failure instanceof SQLRecoverableException);
    }

    static Problem.Code codeOf(SQLException failure) {
        String state = Objects.toString(failure.getSQLState(), "");
        if (isCrowded(failure)) {
            return Problem.Code.TRANSIENT;
        }
        // A certificate that is refused, or a server that offers no TLS, will be the same next time.
        if (state.matches("(28|3D|3F|42).*|08004")
                || ExceptionUtils.indexOfType(failure, SSLHandshakeException.class) >= 0) {
            return Problem.Code.USAGE;
        }
        if (state.matches("(08|40|53|57|70).*|55P03|HYT.*")
                || (state.equals("HY000") && PASSING_NUMBERS.contains(failure.getErrorCode()))
                || failure instanceof SQLTransientException
                || failure instanceof SQLRecoverableException) {
            return Problem.Code.TRANSIENT;
        }
        if (state.startsWith("0A")) {
            return Problem.Code.UNSUPPORTED;
        }
        // The embedded engines give no state, and name the class of an error at the start of its message.
        String message = String.valueOf(failure.getMessage());
        return message.matches(
                        "(?s).*?((Parser|Binder|Catalog|Permission) Error:|\\[SQLITE_(ERROR|CANTOPEN|READONLY)]).*")
                ? Problem.Code.USAGE
                : message.matches("(?s).*?(\\[SQLITE_(BUSY|LOCKED)|Could not set lock).*")
                        ? Problem.Code.TRANSIENT
                        : Problem.Code.DATA;
    }
}
