package dev.rowcall.internal.engine.postgres;

import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.IsoDates;
import dev.rowcall.internal.value.NumberSpelling;
import dev.rowcall.internal.value.Tag;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One line of {@code test_decoding} that tells of a row, such as
 * {@code table public.t: UPDATE: old-key: id[integer]:1 new-tuple: id[integer]:2 note[text]:'it''s'}.
 * Names stay quoted, as the server quotes them.
 */
record DecodedLine(List<String> tables, String action, String rest) {
    private static final String NAME = "(?:\"(?:[^\"]++|\"\")*+\"|[^\" .,:\\[]++)";
    private static final Pattern TABLE = Pattern.compile(NAME + "\\." + NAME);
    private static final Pattern HEAD = Pattern.compile("table (" + TABLE + "(?:, " + TABLE + ")*+): ([A-Z]++):");
    private static final Pattern PART = Pattern.compile("\\G (?:old-key:|(new-tuple:)|(" + NAME
            + ")\\[(?:\"[^\"]*+\"|[^\"\\]]|](?!:))*+]:(B?'(?:[^']++|'')*+'|[^ ]++))");
    private static final Set<Family> READABLE = EnumSet.of(
            Family.INTEGER,
            Family.DECIMAL,
            Family.TEXT,
            Family.BOOLEAN,
            Family.UUID,
            Family.BINARY,
            Family.DATE,
            Family.TIMESTAMP,
            Family.INSTANT);

    static Optional<DecodedLine> of(String line) {
        Matcher head = HEAD.matcher(line);
        return head.lookingAt()
                ? Optional.of(new DecodedLine(
                        TABLE.matcher(head.group(1))
                                .results()
                                .map(MatchResult::group)
                                .toList(),
                        head.group(2),
                        line.substring(head.end())))
                : Optional.empty();
    }

    static boolean canRead(Column column) {
        return READABLE.contains(column.family()) && column.type() != PostgresType.MONEY;
    }

    /** The key of each version of the row that it tells. Empty if one cannot be read. */
    Optional<List<List<Value>>> keys(List<Column> key) {
        List<Map<String, String>> versions = new ArrayList<>(List.of(new HashMap<>()));
        for (Matcher part = PART.matcher(rest); part.find(); ) {
            if (part.group(1) != null) {
                versions.add(new HashMap<>());
            } else if (part.group(2) != null) {
                versions.get(versions.size() - 1).put(unquoted(part.group(2), "\""), part.group(3));
            }
        }
        List<List<Value>> keys = new ArrayList<>();
        for (Map<String, String> version : versions) {
            List<Value> values = new ArrayList<>();
            for (Column column : key) {
                String first = versions.get(0).get(column.name());
                // A large value that an UPDATE left alone is given only with the old key.
                String literal =
                        "unchanged-toast-datum".equals(version.get(column.name())) ? first : version.get(column.name());
                Value value =
                        literal == null || literal.equals("unchanged-toast-datum") ? null : value(column, literal);
                if (value == null) {
                    return Optional.empty();
                }
                values.add(value);
            }
            keys.add(values);
        }
        return Optional.of(keys);
    }

    private static @Nullable Value value(Column column, String literal) {
        if (literal.equals("null")) {
            return Value.NULL;
        }
        String text = unquoted(literal, "'");
        return switch (column.family()) {
            case INTEGER, DECIMAL -> NumberSpelling.PLAIN.read(text);
            case BOOLEAN -> new Value.Bool(text.startsWith("t"));
            case UUID -> Value.parse(Tag.UUID, text);
            case BINARY -> Value.parse(Tag.BYTES, text);
            case DATE, TIMESTAMP, INSTANT -> IsoDates.read(text);
            default -> new Value.Text(column.type() == PostgresType.CAST_TEXT ? StringUtils.stripEnd(text, " ") : text);
        };
    }

    private static String unquoted(String text, String quote) {
        return text.startsWith(quote) ? text.substring(1, text.length() - 1).replace(quote + quote, quote) : text;
    }
}
