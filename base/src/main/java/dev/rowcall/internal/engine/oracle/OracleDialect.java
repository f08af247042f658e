package dev.rowcall.internal.engine.oracle;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.jdbc.JdbcDialect;
import dev.rowcall.internal.jdbc.JdbcSession;
import dev.rowcall.internal.jdbc.JdbcType;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.Hashing;
import dev.rowcall.internal.source.RangeSyntax;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.repair.Literals;
import dev.rowcall.internal.source.repair.RepairDialect;
import dev.rowcall.internal.value.Value;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Oracle 12c and later. */
final class OracleDialect extends JdbcDialect {
    /** A literal holds 4,000 bytes, and a line of SQL*Plus 2,499 characters. An escape takes five. */
    private static final int PIECE_CHARACTERS = 350;

    private static final int MOST_IN_A_LIST = 1000;

    private final Optional<String> schema;

    OracleDialect(Optional<String> schema) {
        this.schema = schema;
    }

    /** Pieces of ASCII, which every client's character set passes on unchanged. */
    static List<String> pieces(String value) {
        List<String> pieces = new ArrayList<>();
        for (int from = 0, to; from < value.length() || pieces.isEmpty(); from = to) {
            to = Math.min(value.length(), from + PIECE_CHARACTERS);
            to += to < value.length() && Character.isLowSurrogate(value.charAt(to)) ? 1 : 0;
            String piece = value.substring(from, to);
            pieces.add(
                    piece.matches("[ -%'-~]*")
                            ? Sql.text(piece)
                            : "UNISTR("
                                    + Sql.text(piece.chars()
                                            .mapToObj(c -> c < ' ' || c > '~' || c == '\\' || c == '&'
                                                    ? "\\" + HexFormat.of().toHexDigits((char) c)
                                                    : Character.toString(c))
                                            .collect(joining()))
                                    + ")");
        }
        return pieces;
    }

    static String lists(String expression, List<String> constants) {
        return IntStream.iterate(0, from -> from < constants.size(), from -> from + MOST_IN_A_LIST)
                .mapToObj(from -> expression + " IN ("
                        + String.join(", ", constants.subList(from, Math.min(constants.size(), from + MOST_IN_A_LIST)))
                        + ")")
                .collect(joining(" OR ", "(", ")"));
    }

    @Override
    public String name() {
        return "oracle";
    }

    @Override
    public Catalog catalog() {
        return new OracleCatalog(this);
    }

    @Override
    public Session begin(Connection connection) throws SQLException {
        if (schema.isPresent()) {
            Jdbc.execute(
                    connection,
                    "ALTER SESSION SET CURRENT_SCHEMA = "
                            + quote(
                                    schema.get().matches("[a-z_][a-z0-9_]*")
                                            ? schema.get().toUpperCase(Locale.ROOT)
                                            : schema.get()));
        }
        Session session = JdbcSession.inTransaction(connection, this, Connection.TRANSACTION_READ_COMMITTED);
        Jdbc.execute(connection, "SET TRANSACTION READ ONLY");
        return session;
    }

    @Override
    public Map<String, JdbcType> types() {
        return OracleTypes.ALL;
    }

    @Override
    protected JdbcType otherType() {
        return OracleTypes.OTHER;
    }

    @Override
    protected JdbcType type(String declared, int code) {
        return declared.matches("NUMBER\\((\\d|1[0-8]),0\\)") ? OracleTypes.WHOLE : super.type(declared, code);
    }

    @Override
    public Optional<Hashing> hashing() {
        return Optional.of(new OracleHashing());
    }

    @Override
    public String text(String value) {
        return pieces(value).stream()
                .map(piece -> piece.startsWith("'") ? piece : "TO_CHAR(" + piece + ")")
                .collect(joining("\n    || "));
    }

    /** A literal is padded when it meets a CHAR column, and a function's result is not. No script holds these. */
    @Override
    public String constant(Value value) {
        return value instanceof Value.Text && value.text().matches("[ -~]*")
                ? Sql.text(value.text())
                : super.constant(value);
    }

    /** Joined to nothing, text is VARCHAR2, which is compared without padding. */
    @Override
    public String exactText(String expression) {
        return "(" + expression + " || '')";
    }

    @Override
    public String momentConstant(Value time) {
        return "TIMESTAMP '" + Literals.moment(time, " +00:00") + "'";
    }

    @Override
    public String among(String expression, List<String> constants) {
        return lists(expression, constants);
    }

    @Override
    public String constants(String list) {
        return "SELECT " + list + " FROM dual";
    }

    @Override
    public String limit(long rows) {
        return "";
    }

    /** Only a WITH clause can rename columns, and one cannot hold another. */
    @Override
    public String queryRelation(String query, List<String> names, boolean renamed) {
        return !renamed
                ? Sql.enclose(query) + " query"
                : "(WITH rowcall_query(" + names.stream().map(this::quote).collect(joining(", ")) + ") AS "
                        + Sql.enclose(query) + " SELECT * FROM rowcall_query) query";
    }

    @Override
    public Optional<RepairDialect> repairs() {
        return Optional.of(new OracleRepairs(this));
    }

    @Override
    public Optional<RangeSyntax> ranges() {
        return Optional.of(RangeSyntax.FETCH);
    }
}
