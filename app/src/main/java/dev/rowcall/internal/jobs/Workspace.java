package dev.rowcall.internal.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.project.Check;
import dev.rowcall.internal.project.Environment;
import dev.rowcall.internal.project.NamedSource;
import dev.rowcall.internal.project.Project;
import dev.rowcall.internal.project.SavedProject;
import dev.rowcall.internal.project.Timing;
import dev.rowcall.internal.project.Validation;
import dev.rowcall.internal.project.definition.Definition;
import dev.rowcall.internal.project.definition.Keys;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Place;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The project that the server was started with, the comparisons saved beside it, and the places that a browser may name. */
public final class Workspace {
    private static final Pattern DATA_FILE =
            Pattern.compile("(?i).*\\.(csv|tsv|parquet|jsonl?|ndjson|xlsx|sqlite3?|db|duckdb)(\\.gz)?");
    private static final int MOST_OFFERED = 500;

    private final Optional<Path> projectFile;
    private final Path folder;
    private final Path comparisons;
    private final Environment environment;
    private Map<Path, Long> stamps = Map.of();
    private Optional<Project> project = Optional.empty();
    private List<Job> jobs = List.of();
    private List<String> troubles = List.of();

    /** Without a project, the folder is the given one. A mistake in the project is thrown. */
    public Workspace(Optional<Path> projectFile, Path otherwise, Path state, Environment environment) {
        this.projectFile = projectFile.map(file -> file.toAbsolutePath().normalize());
        this.folder = this.projectFile
                .map(Path::getParent)
                .orElse(otherwise.toAbsolutePath().normalize());
        this.comparisons = state.toAbsolutePath().normalize().resolve("comparisons");
        this.environment = environment;
        this.project = this.projectFile.map(this::read);
    }

    public Environment environment() {
        return environment;
    }

    Project read(Path file) {
        return Project.read(file, environment, new Cancellation());
    }

    /** Reads the files again if any has changed. One that has become unreadable is a trouble, and the last good project stays. */
    private synchronized void refresh() {
        List<Path> saved = Stream.of(requireNonNullElse(comparisons.toFile().listFiles(), new File[0]))
                .map(File::toPath)
                .filter(file -> file.toString().endsWith(".yaml"))
                .sorted()
                .toList();
        Map<Path, Long> now = Stream.concat(projectFile.stream(), saved.stream())
                .collect(Collectors.toMap(file -> file, file -> file.toFile().lastModified()));
        if (now.equals(stamps)) {
            return;
        }
        stamps = now;
        List<String> found = new ArrayList<>();
        Function<Path, Optional<Project>> attempt = file -> {
            try {
                return Optional.of(read(file));
            } catch (Problem e) {
                found.add(Problem.describe(e));
                return Optional.empty();
            }
        };
        project = projectFile.flatMap(attempt).or(() -> project);
        jobs = Stream.concat(
                        project.stream().flatMap(each -> Job.of(each, false).stream()),
                        saved.stream()
                                .flatMap(file -> attempt.apply(file).stream())
                                .flatMap(each -> Job.of(each, true).stream()))
                .toList();
        troubles = List.copyOf(found);
    }

    public synchronized Optional<Project> project() {
        refresh();
        return project;
    }

    public synchronized List<Job> jobs() {
        refresh();
        return jobs;
    }

    public synchronized List<String> troubles() {
        refresh();
        return troubles;
    }

    public Optional<Job> job(String name) {
        return jobs().stream().filter(job -> job.name().equals(name)).findFirst();
    }

    /** The data sources that the project file itself defines. */
    public List<String> sourceNames() {
        return project().stream()
                .flatMap(each -> each.top().entries(Keys.DATA_SOURCES, Keys.OF_DATA_SOURCE).stream())
                .map(source -> source.required(Keys.NAME))
                .toList();
    }

    public List<String> dataFiles() {
        return files(name -> DATA_FILE.matcher(name).matches());
    }

    public List<String> resultFiles() {
        return files(name -> name.endsWith(".rowcall"));
    }

    private List<String> files(Predicate<String> wanted) {
        List<String> found = new ArrayList<>();
        Deque<File> open = new ArrayDeque<>(List.of(folder.toFile()));
        for (int visited = 0; !open.isEmpty() && visited < MOST_OFFERED && found.size() < MOST_OFFERED; visited++) {
            for (File file : requireNonNullElse(
                    open.remove()
                            .listFiles(each -> !each.getName().startsWith(".") && !Files.isSymbolicLink(each.toPath())),
                    new File[0])) {
                if (file.isDirectory() && !comparisons.startsWith(file.toPath().resolve("comparisons"))) {
                    open.add(file);
                } else if (wanted.test(file.getName())) {
                    found.add(folder.relativize(file.toPath()).toString());
                }
            }
        }
        return found.stream().sorted().toList();
    }

    /** A file that lies under the project's folder once links are followed, and is not hidden. */
    public Path file(String name) {
        try {
            Path real = folder.resolve(name).toRealPath();
            Path root = folder.toRealPath();
            if (real.startsWith(root)
                    && Files.isRegularFile(real)
                    && !(File.separator + root.relativize(real)).contains(File.separator + ".")
                    && !real.toString().contains("${")) {
                return folder.resolve(root.relativize(real));
            }
        } catch (IOException | InvalidPathException sameAnswer) {
            // Whether a file exists elsewhere is not the browser's to learn.
        }
        throw new Problem("'" + Secrets.mask(name)
                + "' is neither one of the project's data sources nor a file under its folder");
    }

    /** The project file that a draft stands for. */
    public String yaml(Draft draft) {
        Map<String, Object> validation = new LinkedHashMap<>();
        validation.put(Keys.NAME.name(), draft.name().isEmpty() ? "Unnamed" : draft.name());
        Sides<String> places = draft.places()
                .map(place -> sourceNames().contains(place) ? place : SavedProject.relative(file(place), comparisons));
        validation.put(Keys.SOURCE.name(), places.source());
        validation.put(Keys.TARGET.name(), places.target());
        if (!draft.schedule().isEmpty()) {
            validation.put(Keys.SCHEDULE.name(), draft.schedule());
        }
        Options common = Draft.checked(draft.options());
        boolean anyFile = draft.places()
                .either(place -> !sourceNames().contains(place)
                        || !project()
                                .flatMap(each -> each.source(place))
                                .orElseThrow()
                                .files()
                                .isEmpty());
        validation.putAll(SavedProject.keys(anyFile ? common.with(DiffOptions.OWN_FILES_ONLY, "true") : common));
        if (!draft.tables().isEmpty()) {
            validation.put(
                    Keys.TABLES.name(),
                    draft.tables().stream()
                            .map(table -> SavedProject.keys(Draft.checked(table)))
                            .toList());
        }
        Map<String, Object> list = new LinkedHashMap<>();
        projectFile
                .filter(file -> draft.places().either(sourceNames()::contains))
                .ifPresent(file -> {
                    list.put(Keys.PROVIDER.name(), "Yaml");
                    list.put(Keys.CONNECTION_STRING.name(), SavedProject.relative(file, comparisons));
                    list.put(Keys.QUERY.name(), "/" + Keys.DATA_SOURCES.name());
                });
        return SavedProject.text(Keys.DATA_SOURCE_LISTS, list.isEmpty() ? List.of() : List.of(list), validation);
    }

    /** Reads a draft as {@code rowcall run} would, from a file beside the saved ones. */
    public Job tryOut(Draft draft) {
        Path trial = comparisons.resolve(UUID.randomUUID() + ".draft");
        try {
            Scratch.createPrivate(comparisons);
            Files.writeString(trial, yaml(draft));
            try {
                Job job = Job.of(read(trial), true).get(0);
                if (job.checks().get(0) instanceof Check.Broken broken) {
                    throw new Problem(broken.message());
                }
                return job;
            } catch (Problem e) {
                throw new Problem(Problem.describe(e).replaceFirst("^.*\\.draft, line \\d+: ", ""), e);
            } finally {
                Files.delete(trial);
            }
        } catch (IOException e) {
            throw Problem.of("Cannot write in " + comparisons, e);
        }
    }

    /** It replaces the saved comparison of that name only if {@code replacing}. */
    public synchronized void save(Draft draft, boolean replacing) {
        if (!draft.name().matches("[\\p{L}\\p{N}][\\p{L}\\p{N} _.,()-]{0,79}")) {
            throw new Problem("Give it a name of letters, digits, spaces and simple punctuation");
        }
        if (job(draft.name()).filter(other -> !other.saved() || !replacing).isPresent()) {
            throw new Problem("There is already a job named " + draft.name());
        }
        tryOut(draft);
        String digest =
                HexFormat.of().formatHex(Digests.sha256().digest(draft.name().getBytes(UTF_8)), 0, 3);
        PendingFile.write(
                job(draft.name())
                        .map(job -> job.project().file())
                        .orElse(comparisons.resolve(
                                draft.name().replaceAll("[^A-Za-z0-9]+", "-") + "-" + digest + ".yaml")),
                yaml(draft));
        stamps = Map.of();
    }

    /** Its runs stay in the history. */
    public synchronized void delete(Job job) {
        if (!job.saved()) {
            throw new Problem(job.name() + " is defined in the project file. Remove it there");
        }
        try {
            Files.delete(job.project().file());
        } catch (IOException e) {
            throw Problem.of("Cannot remove " + job.project().file(), e);
        }
    }

    /** A saved comparison as it was described. */
    public Draft draft(Job job) {
        Validation validation = job.validation()
                .filter(unused -> job.saved())
                .orElseThrow(() -> new Problem(job.name() + " is defined in the project file. Edit it there"));
        Sides<String> places = validation
                .sources()
                .map(source -> sourceNames().contains(source.name())
                        ? source.name()
                        : folder.relativize(comparisons.resolve(source.name()).normalize())
                                .toString());
        Definition definition = job.project()
                .top()
                .entries(Keys.VALIDATIONS, Keys.OF_VALIDATION)
                .get(0);
        return new Draft(
                job.name(),
                places.source(),
                places.target(),
                job.schedule().map(Timing::text).orElse(""),
                definition.options(DiffOptions.all()).given(),
                definition.entries(Keys.TABLES, Keys.OF_TABLE).stream()
                        .map(table -> table.options(Keys.TABLE_OPTIONS).given())
                        .toList());
    }

    /** The password for the database that a result names. It must be one that the project names too. */
    public Optional<String> passwordFor(Origin origin) {
        if (!Place.isUrl(origin.address()) && Path.of(origin.address()).startsWith(folder)) {
            file(origin.address());
            return Optional.empty();
        }
        List<NamedSource> known = Stream.concat(
                        project().stream().flatMap(each -> each.sources().stream()),
                        jobs().stream()
                                .flatMap(job -> job.validation().stream())
                                .flatMap(each -> Stream.of(
                                        each.sources().source(), each.sources().target())))
                .toList();
        return known.stream()
                .filter(source -> source.isAt(origin.address()))
                .findFirst()
                .orElseThrow(() -> new Problem(origin.label()
                        + " is none of the project's data sources. Use rowcall sync on the command line"))
                .password();
    }
}
