package dev.rowcall.internal.option;

import static dev.rowcall.internal.option.Arity.LIST;
import static dev.rowcall.internal.option.Arity.MANY;
import static dev.rowcall.internal.option.Arity.ONE;

import java.util.List;
import java.util.Optional;

/** The options of a comparison. */
public final class DiffOptions {
    public static final Option TABLE = Option.of(
                    "table",
                    MANY,
                    "NAME[=TARGET_NAME]",
                    "Compare this table or view. Takes globs and schema.name. Default: all that map.")
            .withLetter('t');
    public static final Option EXCLUDE_TABLE =
            Option.of("exclude-table", LIST, "NAME", "Leave these tables out. Takes globs.");
    public static final Option EXCLUDE_VIEWS = Option.flag("exclude-views", "Leave every view out, and its partner.");
    public static final Option SCHEMA = Option.of(
                    "schema", ONE, "NAME", "Compare the tables of this schema, paired by their bare names.")
            .alsoPerSide();
    public static final Option COMMON_TABLES =
            Option.flag("common-tables", "Leave out the tables that only one side has, and name them.");
    public static final Option SUM =
            Option.of("sum", LIST, "A,B", "Count the rows that share a key as one, with these columns added up.");
    public static final Option PAIR_BY = Option.of(
            "pair-by", LIST, "A,B", "Pair rows that have no partner by these columns, within their tolerances.");
    public static final Option KEY_MAPPINGS = Option.of(
            "key-mappings", MANY, "[COL=]FILE", "Read the source's key through a mappings file of rowcall match.");
    public static final Option KEY = Option.of(
                    "key",
                    LIST,
                    "A,B",
                    "The columns that identify a row, by either side's names. Default: a primary or unique key, or a file's evident one.")
            .withLetter('k');
    public static final Option KEY_FALLBACK = Option.of(
            "key-fallback",
            ONE,
            "HOW",
            "With no key: all-columns (compare whole rows; the default), first-column, or none (skip the pair).");
    public static final Option MAP = Option.of(
            "map",
            MANY,
            "SOURCE_COL=TARGET_COL",
            "Pair two columns whose names differ. SOURCE_COL= gives it no partner.");
    public static final Option COLUMNS =
            Option.of("columns", LIST, "A,B", "Compare only these columns, and the key. Takes globs.");
    public static final Option EXCLUDE = Option.of("exclude", LIST, "A,B", "Leave these columns out. Takes globs.");
    public static final Option EXCLUDE_GROUP =
            Option.of("exclude-group", LIST, "GROUP", "Leave out identity, computed or large-object columns.");
    public static final Option BY_POSITION =
            Option.flag("by-position", "Pair columns by their order, not their names.");
    public static final Option EXACT_NAMES =
            Option.flag("exact-names", "Do not ignore case, underscores and spaces in names.");

    public static final Option WHERE = Option.of("where", ONE, "SQL", "Compare only rows that meet this condition.")
            .alsoPerSide();
    public static final Option QUERY = Option.of(
                    "query", ONE, "SQL", "Compare the rows of this query. @FILE reads it from a file.")
            .alsoPerSide();
    public static final Option TIME_COLUMN = Option.of(
                    "time-column", MANY, "COL", "The column that --since and --until test.")
            .alsoPerSide();
    public static final Option SINCE = Option.of(
                    "since", ONE, "TIME", "Only rows from this time on: a timestamp, or an age such as 2h.")
            .alsoPerSide();
    public static final Option UNTIL =
            Option.of("until", ONE, "TIME", "Only rows before this time.").alsoPerSide();
    public static final Option LATEST = Option.of("latest", MANY, "COL", "Keep each key's row with the greatest COL.")
            .alsoPerSide();

    public static final Option AS_OF = Option.of(
                    "as-of",
                    ONE,
                    "VERSION|TIME",
                    "Read a Delta or Iceberg table as it was at this version, snapshot id or time.")
            .alsoPerSide();
    public static final Option TOLERANCE = Option.of(
            "tolerance",
            MANY,
            "[COL=]AMOUNT",
            "Accept differences up to 0.01, 1% or 2s, in every fitting column or in one.");
    public static final Option IGNORE_CASE = Option.flag("ignore-case", "Ignore letter case in text.");
    public static final Option TRIM = Option.flag("trim", "Ignore white space at the start and end of text.");
    public static final Option EMPTY_AS_NULL = Option.flag("empty-as-null", "Count empty text as NULL.");
    public static final Option IGNORE_LINE_ENDS = Option.flag("ignore-line-ends", "Count CRLF, CR and LF as the same.");
    public static final Option IGNORE_UNICODE_FORM =
            Option.flag("ignore-unicode-form", "Count composed and decomposed accents as the same.");
    public static final Option TIME_PRECISION =
            Option.of("time-precision", ONE, "N", "Cut times to N digits after the second.");
    public static final Option TIME_ZONE =
            Option.of("time-zone", ONE, "ZONE", "The zone of times that carry none. Default: UTC.");
    public static final Option RULE = Option.of(
            "rule",
            MANY,
            "COL=RULE,RULE",
            "Apply rules to one column, as in name=trim,ignore-case or at=time-precision=3.");
    public static final Option ALLOW = Option.of(
            "allow",
            LIST,
            "CLASS",
            "Classes that do not spoil the verdict: different, only_in_source, only_in_target, duplicate, null_key, in_flight.");

    public static final Option RECHECK_AFTER =
            Option.of("recheck-after", ONE, "WAIT", "Read the differing keys again after a wait such as 30s.");
    public static final Option HALT_AFTER = Option.of(
            "halt-after",
            ONE,
            "SHARE",
            "Stop a pair once more than a share of the rows read so far, such as 5%, differ.");
    public static final Option METHOD =
            Option.of("method", ONE, "METHOD", "auto (the default), full, fast, vector, or key (presence only).");
    public static final Option KEEP_EQUAL =
            Option.flag("keep-equal", "Screen nothing out, and keep equal rows in the result too.");
    public static final Option THREADS =
            Option.of("threads", ONE, "N", "How much may run at once. Default: the number of cores.");
    public static final Option MEMORY = Option.of(
            "memory",
            ONE,
            "SIZE",
            "Memory for rows, such as 512MB; the rest goes to disk. Default: a quarter of the machine's.");

    public static final Option SPARK = Option.of(
            "spark",
            ONE,
            "MASTER",
            "Screen the rows on Apache Spark, such as local[8] or yarn, through your spark-submit.");

    public static final Option DELIMITER = Option.of(
                    "delimiter", ONE, "TEXT", "What separates fields. Default: found among , ; | and tab.")
            .alsoPerSide();
    public static final Option QUOTE = Option.of(
                    "quote", ONE, "CHAR", "What encloses a field, or none. Default: the double quote.")
            .alsoPerSide();
    public static final Option ENCODING = Option.of(
                    "encoding", ONE, "NAME", "Such as windows-1252. Default: UTF-8, or what a byte-order mark says.")
            .alsoPerSide();
    public static final Option SKIP_ROWS = Option.of(
                    "skip-rows", ONE, "N", "Lines above the header. Default: title lines are found.")
            .alsoPerSide();
    public static final Option SKIP_FOOTER = Option.of(
                    "skip-footer",
                    ONE,
                    "N",
                    "Lines below the last row. Default: a totals row is found, if its sums are right.")
            .alsoPerSide();
    public static final Option TYPE = Option.of(
            "type", MANY, "COL=TYPE", "Read a column's text as number, text, date, timestamp, time, boolean or uuid.");
    public static final Option VISIBLE_ONLY = Option.flag(
            "visible-only", "Compare the rows, columns and tables that the login can see, though it may not see all.");
    public static final Option NO_HEADER = Option.flag("no-header", "The first line is data; columns pair by position.")
            .alsoPerSide();
    public static final Option NULL = Option.of(
                    "null", MANY, "TEXT", "Text that stands for NULL, beside an empty field.")
            .alsoPerSide();
    public static final Option DECIMAL =
            Option.of("decimal", ONE, "MARK", "The decimal mark, . or ,").alsoPerSide();
    public static final Option DATE_FORMAT = Option.of(
                    "date-format",
                    ONE,
                    "FORMAT",
                    "dmy, mdy, serial (a spreadsheet's day numbers), or a pattern such as dd/MM/yy.")
            .alsoPerSide();
    public static final Option EXACT_TEXT = Option.flag("exact-text", "Between text files, 1.50 differs from 1.5.")
            .alsoPerSide();

    public static final Option OWN_FILES_ONLY =
            Option.flag("own-files-only", "Let queries and conditions on a file read no other file.");

    public static final Option STRUCTURE =
            Option.flag("structure", "Also compare types, defaults, keys, checks, indexes and sequences.");
    public static final Option STRUCTURE_ONLY = Option.flag("structure-only", "Compare those, and no rows.");

    public static final Option RESUME =
            Option.flag("resume", "Go on with the unfinished result at --output. With none there, start.");
    public static final Option MAX_RATE =
            Option.of("max-rate", ONE, "ROWS", "Read at most so many rows a second from each side.");
    public static final Option CHUNK_TIME = Option.of(
            "chunk-time",
            ONE,
            "TIME",
            "Read in key ranges, so that no statement or transaction takes longer, such as 2s.");
    public static final Option MAX_LOAD =
            Option.of("max-load", ONE, "N", "Pause while a server has more than N other active sessions.");
    public static final Option RETRY_FOR = Option.of(
            "retry-for",
            ONE,
            "TIME",
            "How long to try again after a lost connection. Default: as long as the run has taken, from 30s to 10m.");

    /** Those that say how a run as a whole goes about its reading. None changes what is compared. */
    public static final List<Option> PACE = List.of(RESUME, MAX_RATE, CHUNK_TIME, MAX_LOAD, RETRY_FOR);

    /** Those that make unlike values one, which every job that compares values takes. */
    public static final List<Option> RULES =
            List.of(IGNORE_CASE, TRIM, EMPTY_AS_NULL, IGNORE_LINE_ENDS, IGNORE_UNICODE_FORM, TIME_PRECISION, RULE);

    /** Options under a heading of the help. */
    public record Section(String heading, List<Option> options) {}

    public static final List<Section> SECTIONS = List.of(
            new Section(
                    "Tables, columns and keys",
                    List.of(
                            SCHEMA,
                            TABLE,
                            COMMON_TABLES,
                            EXCLUDE_TABLE,
                            EXCLUDE_VIEWS,
                            KEY,
                            KEY_FALLBACK,
                            MAP,
                            COLUMNS,
                            EXCLUDE,
                            EXCLUDE_GROUP,
                            BY_POSITION,
                            EXACT_NAMES,
                            STRUCTURE,
                            STRUCTURE_ONLY)),
            new Section(
                    "Which rows",
                    List.of(WHERE, QUERY, TIME_COLUMN, SINCE, UNTIL, LATEST, AS_OF, VISIBLE_ONLY, OWN_FILES_ONLY)),
            new Section(
                    "Which differences count",
                    List.of(
                            TOLERANCE,
                            IGNORE_CASE,
                            TRIM,
                            EMPTY_AS_NULL,
                            IGNORE_LINE_ENDS,
                            IGNORE_UNICODE_FORM,
                            TIME_PRECISION,
                            TIME_ZONE,
                            RULE,
                            ALLOW)),
            new Section("Reconciling", List.of(SUM, PAIR_BY, KEY_MAPPINGS)),
            new Section("How", List.of(METHOD, KEEP_EQUAL, THREADS, MEMORY, SPARK, RECHECK_AFTER, HALT_AFTER)),
            new Section("Long runs", PACE),
            new Section(
                    "Text files",
                    List.of(
                            DELIMITER,
                            QUOTE,
                            ENCODING,
                            SKIP_ROWS,
                            SKIP_FOOTER,
                            NO_HEADER,
                            NULL,
                            TYPE,
                            DECIMAL,
                            DATE_FORMAT,
                            EXACT_TEXT)));

    private DiffOptions() {}

    /** Every option, with its forms for one side. */
    public static List<Option> all() {
        return SECTIONS.stream()
                .flatMap(section -> section.options().stream())
                .flatMap(option -> option.forms().stream())
                .toList();
    }

    /** By a name such as {@code source-where}, with or without its leading hyphens. */
    public static Optional<Option> named(String name) {
        return all().stream()
                .filter(option ->
                        option.name().equals(name) || option.flagName().equals(name))
                .findFirst();
    }
}
