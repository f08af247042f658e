package dev.rowcall.internal.catalog;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.value.Medium;
import dev.rowcall.internal.value.Notation;
import dev.rowcall.internal.value.Provenance;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.ReadingResolver;
import dev.rowcall.internal.value.RuleList;
import java.util.Optional;

/** The type of a column whose values come from a text file or a sheet. */
public interface FileColumnType extends ColumnType {
    @Override
    Medium medium();

    /** The file, for messages. */
    String file();

    /** Whether the first row is all words, and has one here above numbers or dates, as a second header row would. */
    default boolean startsWithCaption() {
        return false;
    }

    /** What a row of units under the header says of it; empty if there is none. */
    default String unit() {
        return "";
    }

    /** How a sheet shows its numbers, such as 0.00. Empty where it shows them as they are. */
    default String numberFormat() {
        return "";
    }

    /** What there is to settle about two columns, of files or not, under the rules that hold for them. */
    static ReadingResolver.Request request(Sides<Column> pair, RuleList rules, boolean compared) {
        Sides<String> units = pair.map(
                column -> of(column).map(FileColumnType::unit).orElse("").replaceAll("^in |^-$|[\\[\\]()]", ""));
        if (compared && !units.either(String::isEmpty) && !units.source().equals(units.target())) {
            throw Problem.data(
                    "The rows of units give " + pair.source().name() + " in " + units.source() + " on one side and in "
                            + units.target()
                            + " on the other, so equal figures would not be equal amounts. Convert one side, or leave the column out");
        }
        Provenance provenance = new Provenance(
                pair.map(column -> column.type().medium()),
                pair.map(column -> of(column).map(FileColumnType::file).orElse("")),
                rules.exactText());
        return new ReadingResolver.Request(
                pair.map(Column::name),
                Reading.of(
                        pair.map(Column::family),
                        pair.map(column -> rules.kind().isPresent() ? Notation.Simple.PLAIN : column.notation()),
                        provenance),
                rules.kind(),
                rules.withoutTolerance(),
                compared);
    }

    static Optional<FileColumnType> of(Column column) {
        return column.type() instanceof FileColumnType type ? Optional.of(type) : Optional.empty();
    }
}
