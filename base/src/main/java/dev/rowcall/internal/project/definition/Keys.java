package dev.rowcall.internal.project.definition;

import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.MatchOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.WatchOptions;
import java.net.URL;
import java.util.List;
import java.util.stream.Stream;

/** Every key of a project file. Those that are options of a command come from that command's definitions. */
public final class Keys {
    public static final Key NAME = Key.text("What it is called in results.", "Name");
    public static final Key DESCRIPTION = Key.text("Free text, shown in reports.", "Description");
    public static final Key SUITE = Key.text("The group that it belongs to.", "Suite", "Test suite");
    public static final Key TEST_CASE = Key.text("A group within the suite.", "Test case");
    public static final Key ORDER = Key.text("A whole number. Lower ones run first.", "Order");
    public static final Key TAGS = Key.list("Words for --tags and --exclude-tags.", "Tags");
    public static final Key TIMEOUT =
            Key.text("Seconds, or a duration such as 5m, after which its queries are cancelled.", "Timeout");
    public static final Key SCHEDULE = Key.text(
            "When rowcall serve runs it: cron with an optional zone, as in 0 2 * * * Europe/Paris, or every 2h.",
            "Schedule");

    public static final Key URL = Key.text("A place as rowcall diff takes it. ${NAME} reads the environment.", "Url");
    public static final Key PROVIDER =
            Key.text("Postgres, MySql, SqlServer, Oracle, Csv, Excel or Yaml, with any @N.", "Provider");
    public static final Key CONNECTION_STRING =
            Key.text("key=value; pairs, or paths. ${NAME} and %NAME% read the environment.", "Connection string");
    public static final Key PASSWORD = Key.text("Best given as ${NAME}.", "Password");
    public static final Key SETTINGS = Key.text("For the Csv provider, as in delim = '|', header = true.", "Settings");
    public static final Key CHARSET = Key.text("The same as Encoding.", "Charset", "Encoding name");
    private static final Key SHEETS =
            Key.list("Accepted. Every sheet can be queried, and is read only when it is.", "Sheets");
    private static final Key TECHNOLOGY = Key.text("Accepted, and not used.", "Technology");

    public static final Key DATA_SOURCE = Key.text("The name of a data source.", "Data source");
    public static final Key QUERY = Key.text("SQL, @FILE, or the name of an entry under Queries.", "Query");
    public static final Key FIRST_DATA_SOURCE = Key.text("The data source of the first set.", "First data source");
    public static final Key FIRST_QUERY = Key.text("The query of the first set.", "First query");
    public static final Key SECOND_DATA_SOURCE = Key.text("The data source of the second set.", "Second data source");
    public static final Key SECOND_QUERY = Key.text("The query of the second set.", "Second query");
    public static final Key EXPECTATION = Key.text(
            "unique, not null, accepted values, references, fresh, set is empty, set is not empty, set row count, sets match, contains, first contains second or second contains first.",
            "Expectation");
    public static final Key EXPECTED_ROW_COUNT =
            Key.text("For set row count: a number, or a bound such as > 100 or 10..20.", "Expected row count");
    public static final Key TESTED_TABLE = Key.text("The table to test, in place of Query.", "Table");
    public static final Key COLUMN = Key.list("The column to test, or several.", "Column", "Columns");
    public static final Key VALUES = Key.list("For accepted values.", "Values");
    public static final Key REFERENCES = Key.list("For references: table.column, one for each Column.", "References");
    public static final Key REFERENCE_DATA_SOURCE =
            Key.text("The data source of References, if it is another.", "Reference data source");
    public static final Key WITHIN = Key.text("For fresh: the greatest age of the newest row, such as 2h.", "Within");
    public static final Key SEVERITY =
            Key.text("fail (the default), or warn: a failure is told, and the run still passes.", "Severity");
    public static final Key KEY = Key.list("Column names of either set, or positions from 1.", "Key");
    public static final Key IGNORE_CASE = Key.flag(
            "Whether letter case is ignored. Default: false, or true where each of its data sources has a Provider.",
            "Ignore case");
    public static final Key TOLERANCE = Key.text("How far numbers may lie apart.", "Tolerance");
    public static final Key TOLERANCE_MODE = Key.text("absolute (the default) or percent.", "Tolerance mode");
    public static final Key MOST_SHOWN = Key.text(
            "How many rows a failure's message shows. Default: 10.", "Maximum errors logged", "Maximum error count");
    public static final Key COUNT_ERRORS =
            Key.flag("Whether set is empty counts all the rows that it finds. Default: true.", "Log number of errors");
    public static final Key METADATA = Key.text(
            "The name of a query. The test repeats for each of its rows, with %COLUMN% filled in.", "Metadata");
    private static final Key SORT_DATA = Key.flag("Accepted, and never needed.", "Sort data");

    public static final Key SOURCE = Key.text("The name of a data source, or a place.", "Source");
    public static final Key TARGET = Key.text("The name of a data source, or a place.", "Target");
    public static final Key WATCH =
            Key.flag("Have rowcall serve keep it up to date all the time, as rowcall watch does.", "Watch");
    public static final Key RESULT = Key.text("Keep the result in this .rowcall file.", "Output");
    public static final Key REPORT = Key.list("Write these reports: .html, .xlsx, .csv, .json, .md or .xml.", "Report");
    public static final Key DATA = Key.text("The name of a data source, or a place.", "Data");
    public static final Key REFERENCE = Key.text("The name of a data source, or a place.", "Reference");

    public static final Key FORMAT = Key.text("junit, trx, json, yaml, xlsx or html.", "Format");
    public static final Key PATH = Key.text("The file to write. {timestamp} is filled in.", "Path", "File");
    public static final Key DATABASE =
            Key.text("The data source that takes a row for each result.", "Database", "Data source");
    public static final Key TABLE = Key.text("The table for those rows. It is made if it is missing.", "Table");

    public static final Key WEBHOOK = Key.text("The URL to post to, best given as ${NAME}.", "Webhook");
    public static final Key SHAPE = Key.text("json (the default), slack or teams.", "Format");
    public static final Key EMAIL = Key.list("Who gets a message.", "Email");
    public static final Key FROM = Key.text("The sender's address.", "From");
    public static final Key SMTP = Key.text("smtp://user:${PASSWORD}@host:587, or smtps://.", "Smtp");
    public static final Key KEEP_RUNS = Key.text("How many runs of each job to keep. Default: 200.", "Runs");
    public static final Key KEEP_AGE = Key.text("How long to keep a run, such as 90d. Default: any age.", "Age");

    /** What says how a text file is read. */
    public static final List<Option> TEXT_OPTIONS = List.of(
            DiffOptions.DELIMITER,
            DiffOptions.QUOTE,
            DiffOptions.ENCODING,
            DiffOptions.SKIP_ROWS,
            DiffOptions.SKIP_FOOTER,
            DiffOptions.NO_HEADER,
            DiffOptions.NULL,
            DiffOptions.DECIMAL,
            DiffOptions.DATE_FORMAT);

    /** Those that a test takes beside Ignore case and Tolerance, which have meanings of their own there. */
    public static final List<Option> TEST_OPTIONS = Stream.concat(
                    DiffOptions.RULES.stream().filter(option -> !option.equals(DiffOptions.IGNORE_CASE)),
                    Stream.of(
                            DiffOptions.TYPE, DiffOptions.EXACT_TEXT, DiffOptions.TIME_ZONE, DiffOptions.VISIBLE_ONLY))
            .toList();

    /** Those that hold for a whole place or a whole run cannot be set for one table. */
    public static final List<Option> TABLE_OPTIONS = DiffOptions.all().stream()
            .filter(option -> !DiffOptions.PACE.contains(option))
            .filter(option -> Stream.concat(
                            TEXT_OPTIONS.stream(),
                            Stream.of(
                                    DiffOptions.THREADS,
                                    DiffOptions.MEMORY,
                                    DiffOptions.SPARK,
                                    DiffOptions.SCHEMA,
                                    DiffOptions.COMMON_TABLES,
                                    DiffOptions.AS_OF,
                                    DiffOptions.OWN_FILES_ONLY,
                                    DiffOptions.STRUCTURE,
                                    DiffOptions.STRUCTURE_ONLY))
                    .noneMatch(whole -> whole.forms().contains(option)))
            .toList();

    private static final List<Key> IDENTITY = List.of(NAME, DESCRIPTION, SUITE, TEST_CASE, ORDER, TAGS, TIMEOUT);
    private static final List<Key> CONNECTION =
            List.of(URL, PROVIDER, CONNECTION_STRING, PASSWORD, SETTINGS, CHARSET, SHEETS, TECHNOLOGY);

    public static final KeyVocabulary OF_DATA_SOURCE =
            new KeyVocabulary("a data source", List.of(List.of(NAME, DESCRIPTION), CONNECTION, of(TEXT_OPTIONS)));
    public static final KeyVocabulary OF_LIST = new KeyVocabulary(
            "a list", List.of(List.of(NAME, DESCRIPTION, DATA_SOURCE, QUERY), CONNECTION, of(TEXT_OPTIONS)));
    public static final KeyVocabulary OF_QUERY =
            new KeyVocabulary("a query", List.of(List.of(NAME, DESCRIPTION, DATA_SOURCE, QUERY)));
    public static final KeyVocabulary OF_TEST = new KeyVocabulary(
            "a test",
            List.of(
                    IDENTITY,
                    List.of(
                            DATA_SOURCE,
                            QUERY,
                            FIRST_DATA_SOURCE,
                            FIRST_QUERY,
                            SECOND_DATA_SOURCE,
                            SECOND_QUERY,
                            EXPECTATION,
                            EXPECTED_ROW_COUNT,
                            KEY,
                            SORT_DATA,
                            IGNORE_CASE,
                            TOLERANCE,
                            TOLERANCE_MODE,
                            MOST_SHOWN,
                            COUNT_ERRORS,
                            METADATA),
                    List.of(TESTED_TABLE, COLUMN, VALUES, REFERENCES, REFERENCE_DATA_SOURCE, WITHIN, SEVERITY),
                    of(TEST_OPTIONS)));
    public static final KeyVocabulary OF_TABLE = new KeyVocabulary("a table", List.of(of(TABLE_OPTIONS)));
    public static final Key TABLES = Key.entries(
            OF_TABLE.keys(),
            "Names, globs, or entries with Table and options of their own. Default: all that map.",
            "Tables");
    public static final KeyVocabulary OF_VALIDATION = new KeyVocabulary(
            "a validation",
            List.of(
                    IDENTITY,
                    List.of(SOURCE, TARGET, SCHEDULE, WATCH, TABLES, RESULT, REPORT),
                    of(DiffOptions.all()),
                    of(WatchOptions.LASTING)));
    public static final KeyVocabulary OF_CHECKED_COLUMN =
            new KeyVocabulary("a column", List.of(List.of(REFERENCE), of(MatchOptions.OF_COLUMN)));
    public static final Key CHECKED_COLUMNS = Key.entries(
            OF_CHECKED_COLUMN.keys(), "Entries with Column, and a Reference and options of their own.", "Columns");
    public static final KeyVocabulary OF_REFERENCE_CHECK = new KeyVocabulary(
            "a reference check",
            List.of(IDENTITY, List.of(DATA, REFERENCE, CHECKED_COLUMNS, SCHEDULE), of(MatchOptions.all())));
    public static final KeyVocabulary OF_OUTPUT =
            new KeyVocabulary("an output", List.of(List.of(FORMAT, PATH, DATABASE, TABLE)));
    public static final KeyVocabulary OF_ALERT =
            new KeyVocabulary("an alert", List.of(List.of(WEBHOOK, SHAPE, EMAIL, FROM, SMTP)));
    public static final KeyVocabulary OF_RETENTION =
            new KeyVocabulary("the retention", List.of(List.of(KEEP_RUNS, KEEP_AGE)));

    public static final Key VERSION = Key.text("The version of the file's format. Default: 1.", "Version");
    public static final Key VARIABLES =
            Key.list("NAME: value, for ${NAME} in queries and names. --var NAME=VALUE overrides one.", "Variables");
    public static final Key DATA_SOURCES =
            Key.entries(OF_DATA_SOURCE.keys(), "Databases and files, by name.", "Data sources");
    public static final Key QUERIES =
            Key.entries(OF_QUERY.keys(), "Queries that tests call by name.", "Queries", "Named sets");
    public static final Key VALIDATIONS =
            Key.entries(OF_VALIDATION.keys(), "Comparisons, as rowcall diff makes them.", "Validations");
    public static final Key TESTS = Key.entries(OF_TEST.keys(), "Queries, each with an expectation.", "Tests");
    public static final Key REFERENCE_CHECKS =
            Key.entries(OF_REFERENCE_CHECK.keys(), "Checks, as rowcall match makes them.", "Reference checks");
    public static final Key DATA_SOURCE_LISTS =
            Key.entries(OF_LIST.keys(), "Where more data sources are defined.", "Get list of data sources from");
    public static final Key QUERY_LISTS = Key.entries(
            OF_LIST.keys(),
            "Where more queries are defined.",
            "Get list of queries from",
            "Get list of named sets from");
    public static final Key TEST_LISTS =
            Key.entries(OF_LIST.keys(), "Where more tests are defined.", "Get list of tests from");
    public static final Key OUTPUT =
            Key.entries(OF_OUTPUT.keys(), "Reports on the run: formats, or entries.", "Output", "Outputs");
    public static final Key THREADS = Key.text("How many checks run side by side. Default: 1.", "Threads");
    public static final Key ALERTS =
            Key.entries(OF_ALERT.keys(), "Whom rowcall serve tells when a verdict changes or a run fails.", "Alerts");
    public static final Key RETENTION =
            Key.entries(OF_RETENTION.keys(), "How much history rowcall serve keeps.", "Retention");

    public static final KeyVocabulary OF_PROJECT = new KeyVocabulary(
            "a project",
            List.of(List.of(
                    VERSION,
                    NAME,
                    DESCRIPTION,
                    VARIABLES,
                    DATA_SOURCES,
                    QUERIES,
                    VALIDATIONS,
                    TESTS,
                    REFERENCE_CHECKS,
                    DATA_SOURCE_LISTS,
                    QUERY_LISTS,
                    TEST_LISTS,
                    OUTPUT,
                    THREADS,
                    SCHEDULE,
                    ALERTS,
                    RETENTION)));

    private Keys() {}

    private static List<Key> of(List<Option> options) {
        return options.stream().map(Key::of).toList();
    }
}
