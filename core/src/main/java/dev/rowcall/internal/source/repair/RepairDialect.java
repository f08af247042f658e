package dev.rowcall.internal.source.repair;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.value.Family;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The SQL with which an engine is repaired. A repair loads its rows into temporary tables, checks the target against
 * them, changes the target from them, and checks again. Each check leaves a row in the temporary table {@link #CHECKS}.
 */
public interface RepairDialect {
    /** Has a whole number named {@code number}, and text named {@code problem}. */
    String CHECKS = "rowcall_checks";

    Layout layout(Connection connection, Table table) throws SQLException;

    /** How to turn something off for these tables. Throws a {@link Problem} where the engine cannot. */
    List<Suspension> suspend(Connection connection, Safeguard safeguard, List<Layout> tables) throws SQLException;

    /** Lines for the engine's own client that make it stop at the first error. They are no SQL. */
    default List<String> clientSettings() {
        return List.of();
    }

    /** Sets up the session, whatever its settings were, and starts the transaction. */
    List<String> begin(Set<Safeguard> disabled);

    /** Fails with the text that the query gives, unless that is NULL. */
    List<String> stopIf(String problemQuery);

    /**
     * Commits only if the query gives NULL, even for a client that carries on after errors.
     *
     * @param cleanUp statements that drop the temporary tables
     */
    List<String> commitUnless(String problemQuery, List<String> cleanUp);

    /** The type of a new column for text of any length, a timestamp without a zone, or a double. */
    default String typeFor(Family family) {
        return family == Family.TEXT ? "text" : family == Family.TIMESTAMP ? "timestamp" : "double precision";
    }

    /** A constant for any text. */
    String text(String value);

    default String concat(List<String> texts) {
        return String.join(" || ", texts);
    }

    /** Whether two values are equal or both NULL. */
    default String same(String first, String second) {
        return first + " IS NOT DISTINCT FROM " + second;
    }

    /** As {@link #same}, in a form that tables can be joined by. */
    default String sameInJoin(String first, String second) {
        return same(first, second);
    }

    /** For an engine that joins quickly only through an index: a number that equal lists of values share. */
    default Optional<String> fingerprint(List<String> values) {
        return Optional.empty();
    }

    /** Makes a temporary table, which will be searched by each of the given columns. */
    default List<String> createTemporary(String name, List<String> definitions, List<String> searched) {
        return List.of("CREATE TEMPORARY TABLE " + name + " (" + String.join(", ", definitions) + ")");
    }

    default String dropTemporary(String name) {
        return "DROP TABLE " + name;
    }

    /** Readies a temporary table that has been filled, and that so many statements will each take a part of. */
    default List<String> afterLoading(String name, List<String> key, String partColumn, int parts) {
        return List.of();
    }

    default String insert(Layout table, String columns, String query) {
        return "INSERT INTO " + table.relation() + " (" + columns + ")\n" + query;
    }

    /** Sets quoted columns to expressions, in the rows that meet the condition with a row of another table. */
    default String update(Layout table, Map<String, String> assignments, String other, String condition) {
        return "UPDATE " + table.relation() + " SET " + assignments("", assignments) + "\nFROM " + other + "\nWHERE "
                + condition;
    }

    default String delete(Layout table, String other, String condition) {
        return "DELETE FROM " + table.relation() + " USING " + other + "\nWHERE " + condition;
    }

    /** What may help after a statement of the repair failed so. */
    default Optional<String> advice(SQLException failure) {
        return Optional.empty();
    }

    static String assignments(String qualifier, Map<String, String> assignments) {
        return assignments.entrySet().stream()
                .map(each -> qualifier + each.getKey() + " = " + each.getValue())
                .collect(joining(", "));
    }
}
