package dev.rowcall.internal.base;

import java.util.List;

/** Standard SQL's quoting, which keeps users' text from being read as SQL. */
public final class Sql {
    private Sql() {}

    public static String name(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    public static String text(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    /** A user's own SQL as one operand. The line breaks keep a closing comment from swallowing the bracket. */
    public static String enclose(String sql) {
        if (Statements.holdsSeparator(sql)) {
            throw new Problem("Cannot run more than one statement. Remove the semicolon from the query or condition");
        }
        return "(\n" + sql + "\n)";
    }

    /** Joins with an operator, bracketed as a balanced tree since engines limit the depth of an expression. */
    public static String balanced(List<String> operands, String operator) {
        if (operands.size() == 1) {
            return operands.get(0);
        }
        int half = operands.size() / 2;
        return "(" + balanced(operands.subList(0, half), operator) + " " + operator + " "
                + balanced(operands.subList(half, operands.size()), operator) + ")";
    }
}
