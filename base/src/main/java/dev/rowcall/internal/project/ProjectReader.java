package dev.rowcall.internal.project;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.option.QueryText;
import dev.rowcall.internal.project.definition.Definition;
import dev.rowcall.internal.project.definition.Item;
import dev.rowcall.internal.project.definition.Key;
import dev.rowcall.internal.project.definition.KeyVocabulary;
import dev.rowcall.internal.project.definition.Keys;
import dev.rowcall.internal.project.definition.YamlFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a project: data sources first, then queries, then the checks that use them. */
final class ProjectReader {
    private static final int MOST_THREADS = 256;
    private static final Pattern PLACE = Pattern.compile("(?s).*[./\\\\:$].*");

    private final Path file;
    private final Item.Fields root;
    private final Variables variables;
    private final Environment environment;
    private final OpenSources open;
    private final List<NamedSource> sources = new ArrayList<>();
    private final Map<String, Definition> queries = new HashMap<>();
    private final List<Check> checks = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<Path> included = new ArrayList<>();

    /** A name that leads nowhere. Unlike a mistake in a definition, it fails only the check that uses it. */
    private static final class Unresolved extends RuntimeException {
        Unresolved(Problem cause) {
            super(cause.getMessage(), cause);
        }
    }

    ProjectReader(Path file, Environment environment, OpenSources open) {
        this.file = file;
        this.root = withoutOwnData(YamlFile.read(file, KeptApart.folderOf(file)));
        this.variables = Variables.of(root, environment);
        this.environment = variables.over(environment);
        this.open = open;
    }

    ProjectFile read() {
        Definition top = new Definition(variables.fill(root), Keys.OF_PROJECT);
        if (top.parse(Keys.VERSION, Identity::whole).orElse(0L) > ProjectFile.FORMAT) {
            throw top.spot(Keys.VERSION)
                    .problem("this file is for a newer Rowcall. This one reads version " + ProjectFile.FORMAT);
        }
        int threads = top.parse(Keys.THREADS, (key, text) -> Amounts.whole(key, text, 1, MOST_THREADS))
                .orElse(1);
        top.entries(Keys.ALERTS, Keys.OF_ALERT);
        top.entries(Keys.RETENTION, Keys.OF_RETENTION);
        top.entries(Keys.DATA_SOURCES, Keys.OF_DATA_SOURCE).forEach(this::addSource);
        addLists(top, Keys.DATA_SOURCE_LISTS, Keys.OF_DATA_SOURCE, this::addSource);
        top.entries(Keys.QUERIES, Keys.OF_QUERY).forEach(this::addQuery);
        addLists(top, Keys.QUERY_LISTS, Keys.OF_QUERY, this::addQuery);
        for (Key section : top.given()) {
            if (section.equals(Keys.TESTS)) {
                top.entries(section, Keys.OF_TEST).forEach(this::addTests);
            } else if (section.equals(Keys.TEST_LISTS)) {
                addLists(top, section, Keys.OF_TEST, this::addTests);
            } else if (section.equals(Keys.VALIDATIONS)) {
                top.entries(section, Keys.OF_VALIDATION)
                        .forEach(entry -> addNamed(
                                entry,
                                Check.Kind.VALIDATION,
                                () -> Validation.of(entry, key -> sourceOrPlace(entry, key))));
            } else if (section.equals(Keys.REFERENCE_CHECKS)) {
                top.entries(section, Keys.OF_REFERENCE_CHECK)
                        .forEach(entry -> addNamed(
                                entry,
                                Check.Kind.REFERENCE_CHECK,
                                () -> ReferenceCheckEntry.of(entry, this::sourceOrPlace)));
            }
        }
        List<Check> apart = List.copyOf(checks);
        checks.replaceAll(check -> check instanceof ReferenceCheckEntry entry ? entry.among(apart) : check);
        checks.sort(Comparator.comparingLong(check -> check.identity().order()));
        return new ProjectFile(
                file,
                top,
                List.copyOf(sources),
                List.copyOf(checks),
                threads,
                List.copyOf(included),
                List.copyOf(warnings));
    }

    /** The file may also hold values that its aliases use, and lists that its own Yaml queries name. */
    private static Item.Fields withoutOwnData(Item.Fields root) {
        Set<String> named = root.fields().stream()
                .flatMap(section -> section.value().asList().stream())
                .flatMap(entry -> entry instanceof Item.Fields keys ? keys.fields().stream() : Stream.empty())
                .flatMap(field ->
                        field.value() instanceof Item.Text text && text.text().startsWith("/")
                                ? Stream.of(Key.fold(text.text().split("/", -1)[1]))
                                : Stream.empty())
                .collect(Collectors.toSet());
        return new Item.Fields(
                root.fields().stream()
                        .filter(field -> Keys.OF_PROJECT.find(field.key()).isPresent()
                                || !(field.anchored() || named.contains(Key.fold(field.key()))))
                        .toList(),
                root.spot());
    }

    private void addSource(Definition definition) {
        String name = definition.required(Keys.NAME);
        if (sources.stream().anyMatch(other -> other.name().equalsIgnoreCase(name))) {
            throw definition.spot(Keys.NAME).problem("there is already a data source named " + name);
        }
        sources.add(new NamedSource(name, definition, environment));
    }

    private void addQuery(Definition definition) {
        definition.required(Keys.QUERY);
        if (queries.putIfAbsent(Names.fold(definition.required(Keys.NAME)), definition) != null) {
            throw definition
                    .spot(Keys.NAME)
                    .problem("there is already a query named " + definition.required(Keys.NAME));
        }
    }

    /** A list that cannot be read, or a row of it that is wrong, is an error among the results. */
    private void addLists(Definition top, Key key, KeyVocabulary vocabulary, Consumer<Definition> receiver) {
        for (Definition list : top.entries(key, Keys.OF_LIST)) {
            String sql = list.required(Keys.QUERY);
            Optional<NamedSource> own = list.has(Keys.DATA_SOURCE)
                    ? Optional.empty()
                    : Optional.of(new NamedSource(list.text(Keys.NAME).orElse("list"), list, environment));
            List<Path> files = own.or(() -> list.text(Keys.DATA_SOURCE).flatMap(this::find))
                    .map(NamedSource::files)
                    .orElse(List.of());
            included.addAll(files);
            Check.Kind kind = key.equals(Keys.DATA_SOURCE_LISTS) ? Check.Kind.SOURCE_LIST : Check.Kind.TEST;
            isolate(
                    Identity.named(key.name() + " " + list.spot().label(), List.of(), list.spot()),
                    kind,
                    true,
                    !files.isEmpty(),
                    () -> {
                        SetQuery query = new SetQuery(
                                own.orElseGet(() -> source(list, Keys.DATA_SOURCE)),
                                QueryText.of(sql, list.spot().folder()));
                        for (Item row : DefinitionRows.read(query, open, vocabulary, list.spot(), warnings::add)) {
                            isolate(
                                    Identity.named(DefinitionRows.nameOf(row), List.of(), row.spot()),
                                    kind,
                                    true,
                                    !files.isEmpty(),
                                    () -> receiver.accept(new Definition(variables.fill(row), vocabulary)));
                        }
                    });
        }
    }

    private void addTests(Definition test) {
        if (!test.has(Keys.METADATA)) {
            add(
                    test,
                    Check.Kind.TEST,
                    () -> DataTest.of(test, new DataTest.Sets() {
                        @Override
                        public SetQuery find(Key source, Key query) {
                            return set(test, source, query);
                        }

                        @Override
                        public NamedSource source(Key source) {
                            return ProjectReader.this.source(test, source);
                        }
                    }));
            return;
        }
        test.required(Keys.EXPECTATION);
        Identity template = Identity.named(test.required(Keys.NAME), test.words(Keys.TAGS), test.spot());
        isolate(template, Check.Kind.TEST, true, false, () -> {
            String name = test.required(Keys.METADATA);
            Definition query = Optional.ofNullable(queries.get(Names.fold(name)))
                    .orElseThrow(() -> test.spot(Keys.METADATA).problem("there is no query named " + name));
            List<Definition> copies = Templates.expand(test, set(query, Keys.DATA_SOURCE, Keys.QUERY), open);
            if (copies.isEmpty()) {
                warnings.add(
                        test.spot().label() + ": the query " + name + " gave no rows, so this template makes no test");
            }
            copies.forEach(copy -> isolate(
                    Identity.named(copy.text(Keys.NAME).orElse(template.name()), copy.words(Keys.TAGS), test.spot()),
                    Check.Kind.TEST,
                    false,
                    false,
                    () -> addTests(copy)));
        });
    }

    private void addNamed(Definition definition, Check.Kind kind, Supplier<Check> reader) {
        String name = definition.required(Keys.NAME);
        if (checks.stream()
                .anyMatch(other -> (other.kind() == Check.Kind.VALIDATION || other.kind() == Check.Kind.REFERENCE_CHECK)
                        && other.identity().name().equals(name))) {
            throw definition.spot(Keys.NAME).problem("there is already a validation or reference check named " + name);
        }
        add(definition, kind, reader);
    }

    private void add(Definition definition, Check.Kind kind, Supplier<Check> reader) {
        try {
            checks.add(reader.get());
        } catch (Unresolved e) {
            checks.add(new Check.Broken(
                    Identity.of(definition),
                    kind,
                    Timing.of(definition),
                    Problem.within(e).orElseThrow(),
                    false,
                    true));
        }
    }

    private void isolate(Identity identity, Check.Kind kind, boolean mayHideOthers, boolean inFiles, Runnable work) {
        try {
            work.run();
        } catch (Problem | Unresolved e) {
            open.resources().cancellation().check();
            checks.add(new Check.Broken(
                    identity,
                    kind,
                    Optional.empty(),
                    Problem.within(e).orElseThrow(),
                    mayHideOthers,
                    inFiles || e instanceof Unresolved));
        }
    }

    /** A named query brings its own data source, unless the test names another. */
    private SetQuery set(Definition user, Key sourceKey, Key queryKey) {
        String text = user.required(queryKey);
        Definition named = queries.get(Names.fold(text));
        Definition holder = named == null ? user : named;
        String sql = unlessUnresolved(() -> holder.spot()
                .blame(() -> QueryText.of(
                        named == null ? text : named.required(Keys.QUERY),
                        holder.spot().folder())));
        return new SetQuery(
                named != null && user.text(sourceKey).isEmpty()
                        ? source(named, Keys.DATA_SOURCE)
                        : source(user, sourceKey),
                sql);
    }

    private NamedSource source(Definition user, Key key) {
        String name = user.required(key);
        return unlessUnresolved(() -> find(name)
                .orElseThrow(() -> user.spot(key)
                        .problem("there is no data source named " + name + ". The project has: "
                                + Names.list(
                                        sources.stream().map(NamedSource::name).toList()))));
    }

    private NamedSource sourceOrPlace(Definition user, Key key) {
        String text = user.required(key);
        boolean place = find(text).isEmpty()
                && (PLACE.matcher(text).matches() || Files.exists(user.spot().resolve(text)));
        return place ? NamedSource.ofPlace(text, user.spot(key), environment) : source(user, key);
    }

    private Optional<NamedSource> find(String name) {
        return Names.find(name, sources, NamedSource::name).stream().findFirst();
    }

    private static <T> T unlessUnresolved(Supplier<T> lookUp) {
        try {
            return lookUp.get();
        } catch (Problem e) {
            throw new Unresolved(e);
        }
    }
}
