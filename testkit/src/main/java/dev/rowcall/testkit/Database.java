package dev.rowcall.testkit;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One database on a scratch server. Every method that runs SQL uses a connection of its own. */
public final class Database {
    private final String schemeAndLogin;
    private final int port;
    private final String name;
    private final DataSource dataSource;

    Database(String schemeAndLogin, int port, String name, DataSource dataSource) {
        this.schemeAndLogin = schemeAndLogin;
        this.port = port;
        this.name = name;
        this.dataSource = dataSource;
    }

    static String uniqueName() {
        return "db_" + Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
    }

    /** The address as Rowcall takes it. */
    public String url() {
        return url(port);
    }

    /** The address by way of another loopback port, such as a {@link LoopbackProxy}'s. */
    public String url(int otherPort) {
        return schemeAndLogin + "@" + Loopback.HOST + ":" + otherPort + "/" + name;
    }

    public String name() {
        return name;
    }

    public Connection connect() throws SQLException {
        return dataSource.getConnection();
    }

    /** Has the driver's default settings, as a library user's would. */
    public DataSource dataSource() {
        return dataSource;
    }

    /** Runs the statements in order, in one session, committing each. */
    public void execute(String... statements) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (String sql : statements) {
                try {
                    statement.execute(sql);
                } catch (SQLException e) {
                    throw failure(sql, e);
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot reach " + url() + ": " + e.getMessage(), e);
        }
    }

    /** Every row, with each value as the driver's text for it and SQL NULL as {@code null}. */
    public List<List<@Nullable String>> query(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            List<List<@Nullable String>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable String> row = new ArrayList<>(width);
                for (int column = 1; column <= width; column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw failure(sql, e);
        }
    }

    private static IllegalStateException failure(String sql, SQLException cause) {
        return new IllegalStateException(String.format("%s%nin: %.500s", cause.getMessage(), sql), cause);
    }

    @Override
    public String toString() {
        return url();
    }
}
