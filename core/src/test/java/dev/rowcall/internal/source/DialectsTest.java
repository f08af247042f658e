package dev.rowcall.internal.source;

import dev.rowcall.internal.testing.TestEngine;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** Runs the contract on every dialect. */
class DialectsTest {
    @Nested
    class Postgres extends DialectContract {
        @Override
        TestEngine engine() {
            return TestEngine.POSTGRES;
        }
    }

    @Nested
    class MariaDb extends DialectContract {
        @Override
        TestEngine engine() {
            return TestEngine.MARIADB;
        }
    }

    @Nested
    @Tag("all")
    class MySql84 extends DialectContract {
        @Override
        TestEngine engine() {
            return TestEngine.MYSQL_8_4;
        }
    }

    @Nested
    @Tag("all")
    class MySql96 extends DialectContract {
        @Override
        TestEngine engine() {
            return TestEngine.MYSQL_9_6;
        }
    }

    @Nested
    class Sqlite extends DialectContract {
        @Override
        TestEngine engine() {
            return TestEngine.SQLITE;
        }
    }

    @Nested
    class DuckDb extends DialectContract {
        @Override
        TestEngine engine() {
            return TestEngine.DUCKDB;
        }
    }

    @Nested
    class AnyJdbcOnH2 extends DialectContract {
        @Override
        TestEngine engine() {
            return TestEngine.H2;
        }
    }

    @Nested
    @Tag("all")
    class Trino extends DialectContract {
        @Override
        TestEngine engine() {
            return TestEngine.TRINO;
        }
    }

    @Nested
    @Tag("all")
    class SparkSql extends DialectContract {
        @Override
        TestEngine engine() {
            return TestEngine.SPARK_SQL;
        }
    }
}
