package dev.rowcall.internal.project.run;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.project.OpenSources;
import dev.rowcall.internal.project.SetQuery;
import dev.rowcall.internal.value.Family;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns of a set that a test names, and the SQL that asks about them. */
record TestedColumns(SetQuery set, OpenSources.Relation relation, List<Column> columns, List<String> notes) {
    static TestedColumns of(SetQuery set, List<String> names, PairSpec settings, OpenSources open) {
        Table table = open.describe(set, settings).table();
        return new TestedColumns(
                set,
                open.relation(set, settings),
                names.stream()
                        .map(name -> {
                            List<Column> found = Names.find(name, table.columns(), Column::name);
                            if (found.size() != 1) {
                                throw Problem.usage(
                                        (set.isTable() ? set.sql() : "The query") + " has no one column named " + name
                                                + ". It has: " + Names.list(table.columnNames()));
                            }
                            return found.get(0);
                        })
                        .toList(),
                table.notes());
    }

    String names() {
        return Names.list(columns.stream().map(Column::name).toList());
    }

    List<String> quoted() {
        return columns.stream()
                .map(column -> relation.dialect().quote(column.name()))
                .toList();
    }

    /** As expressions that are equal only for the same values, whatever the collation. */
    List<String> exact() {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).family() == Family.UNTYPED
                        ? quoted().get(i)
                        : relation.dialect().exact(columns.get(i)))
                .toList();
    }

    SetQuery withNull() {
        return set.asking("SELECT * FROM " + relation.sql() + " WHERE "
                + quoted().stream().map(name -> name + " IS NULL").collect(joining(" OR ")));
    }

    /** Each value that has no NULL, and then how many rows have it. */
    SetQuery counted(String having) {
        return set.asking("SELECT " + String.join(", ", quoted()) + ", COUNT(*) AS rowcall_rows FROM " + relation.sql()
                + " WHERE "
                + quoted().stream().map(name -> name + " IS NOT NULL").collect(joining(" AND ")) + " GROUP BY "
                + Stream.concat(quoted().stream(), exact().stream()).distinct().collect(joining(", ")) + having);
    }

    /** The values that another set of the same database lacks. */
    SetQuery missingFrom(TestedColumns other) {
        String own =
                "SELECT " + aliased(quoted(), "own") + ", " + aliased(exact(), "own_exact") + " FROM " + relation.sql();
        String theirs = "SELECT " + aliased(other.quoted(), "their") + ", " + aliased(other.exact(), "their_exact")
                + " FROM " + other.relation.sql();
        Function<String, Stream<String>> each =
                form -> IntStream.range(0, columns.size()).mapToObj(i -> form.replace("#", Integer.toString(i)));
        return set.asking("SELECT " + each.apply("own#").collect(joining(", ")) + ", COUNT(*) AS rowcall_rows FROM ("
                + own + ") owners WHERE " + each.apply("own# IS NOT NULL").collect(joining(" AND "))
                + " AND NOT EXISTS (SELECT 1 FROM (" + theirs + ") others WHERE "
                + each.apply("their# = own# AND their_exact# = own_exact#").collect(joining(" AND ")) + ") GROUP BY "
                + each.apply("own#, own_exact#").collect(joining(", ")));
    }

    private static String aliased(List<String> expressions, String alias) {
        return IntStream.range(0, expressions.size())
                .mapToObj(i -> expressions.get(i) + " AS " + alias + i)
                .collect(joining(", "));
    }
}
