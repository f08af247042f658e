package dev.rowcall.internal.diff.setup;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Source;
import java.util.List;
import java.util.Optional;

/** The tables of the schema that {@code --schema} names, under their bare names. */
final class SchemaScope {
    private SchemaScope() {}

    static List<TableName> tables(Source source, Side side, Options options) {
        List<TableName> all = source.tables();
        Option option = options.form(DiffOptions.SCHEMA, side);
        Optional<String> wanted = options.one(option);
        // The form for both sides means those that have schemas.
        if (wanted.isEmpty()
                || (option.equals(DiffOptions.SCHEMA)
                        && !all.isEmpty()
                        && all.stream().allMatch(table -> table.schema().isEmpty()))) {
            return all;
        }
        if (!source.holdsTransactions()) {
            throw Problem.usage(
                    option.flagName() + " is for a database. To compare a subfolder, give it as the " + side.label());
        }
        List<String> schemas = all.stream()
                .map(TableName::schema)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        List<String> found = Names.find(wanted.get(), schemas, name -> name);
        if (found.size() != 1) {
            throw Problem.usage("The " + side.label() + " has no table in a schema named " + wanted.get()
                    + ". It has tables in: " + Names.list(schemas));
        }
        return all.stream()
                .filter(table -> table.schema().equals(found.get(0)))
                .map(TableName::atHome)
                .toList();
    }

    static boolean isGiven(Options options) {
        return DiffOptions.SCHEMA.forms().stream().anyMatch(options::has);
    }
}
