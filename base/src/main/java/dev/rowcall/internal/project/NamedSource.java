package dev.rowcall.internal.project;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.file.NamedFiles;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.project.definition.Definition;
import dev.rowcall.internal.project.definition.Item;
import dev.rowcall.internal.project.definition.Key;
import dev.rowcall.internal.project.definition.Keys;
import dev.rowcall.internal.project.definition.Spot;
import dev.rowcall.internal.source.ConnectionString;
import dev.rowcall.internal.source.Engine;
import dev.rowcall.internal.source.Engines;
import dev.rowcall.internal.source.ServerAddress;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A data source of a project. It is resolved only when used, so that a broken one fails only its own checks. */
public final class NamedSource implements Endpoint {
    private static final Pattern VARIANT = Pattern.compile("(?:oledb)?(?:@\\d+)?$");
    private static final Pattern FILE_SETTING = Pattern.compile("(?i)(?:^|;)\\s*(?:data source|path|file|dbq)\\s*=");
    private static final Pattern BRACKETED_TABLE = Pattern.compile("(?i)\\b(?:from|join)\\s+\\[");
    private static final Pattern BRACKETED = Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\[([^]]+?)\\$?]");

    private final String name;
    private final Definition definition;
    private final Environment environment;
    private final String provider;
    private final Options reading;

    NamedSource(String name, Definition definition, Environment environment) {
        if (definition.has(Keys.URL) == definition.has(Keys.PROVIDER)) {
            throw definition.spot().problem("a data source needs either Url, or Provider with Connection string");
        }
        if (definition.has(Keys.PROVIDER)) {
            definition.required(Keys.CONNECTION_STRING);
        }
        this.name = name;
        this.definition = definition;
        this.environment = environment;
        this.provider = definition
                .text(Keys.PROVIDER)
                .map(text -> VARIANT.matcher(Key.fold(text)).replaceFirst(""))
                .orElse("");
        this.reading = ReadingSettings.of(definition);
    }

    /** For a URL or a path that stands where the name of a data source could. */
    static NamedSource ofPlace(String place, Spot spot, Environment environment) {
        Item.Field url = new Item.Field(Keys.URL.name(), new Item.Text(place, false, spot), false, spot);
        return new NamedSource(
                Secrets.mask(place),
                new Definition(new Item.Fields(List.of(url), spot), Keys.OF_DATA_SOURCE),
                environment);
    }

    public String name() {
        return name;
    }

    /** Whether it is given in CAT's way, and not by a Url. */
    boolean hasProvider() {
        return !provider.isEmpty();
    }

    /** The options that say how its text files are read. */
    Options reading() {
        return reading;
    }

    /** Its file, if its provider is Yaml. */
    Optional<Path> yamlFile() {
        return provider.equals("yaml") ? Optional.of(paths().get(0)) : Optional.empty();
    }

    @Override
    public String label() {
        return name;
    }

    @Override
    public List<Path> files(Options options) {
        return files();
    }

    public Source open(Resources resources) {
        return open(Side.SOURCE, reading, resources, Engines::open);
    }

    public Source openToWrite(Resources resources) {
        return open(Side.TARGET, reading, resources, Engines::openToWrite);
    }

    /** For a repair, which finds its database by the address in a result. */
    public Optional<String> password() {
        return definition
                .spot()
                .blame(() -> holdsFiles()
                        ? Optional.empty()
                        : ServerAddress.of(login().address())
                                .map(ServerAddress::password)
                                .filter(found -> !found.isEmpty())
                                .or(() -> login().password()));
    }

    /** A digest of where it is and how to log in there, by which to notice an edit. */
    public String access() {
        try {
            return holdsFiles() ? "" : Digests.of(login().address() + login().password());
        } catch (Problem reportedWhenUsed) {
            return "";
        }
    }

    /** Whether it is the place that a result names by this address. */
    public boolean isAt(String address) {
        try {
            return files().stream()
                            .anyMatch(file ->
                                    file.toAbsolutePath().normalize().toString().equals(address))
                    || (!holdsFiles()
                            && ServerAddress.of(login().address())
                                    .map(ServerAddress::toString)
                                    .orElse(Secrets.remove(login().address()))
                                    .equals(address));
        } catch (Problem unresolved) {
            return false;
        }
    }

    /** The files and folders that it reads, which no report may replace. */
    public List<Path> files() {
        try {
            return holdsFiles()
                    ? paths()
                    : Stream.of(login().address())
                            .filter(address -> !SourceRequest.isUrl(address))
                            .map(definition.spot()::resolve)
                            .toList();
        } catch (Problem reportedWhenUsed) {
            return List.of();
        }
    }

    /** The older file providers write names as [Last Name] and [Sheet1$]. */
    String translate(String query) {
        boolean older = definition
                .text(Keys.PROVIDER)
                .filter(text -> text.endsWith("@1"))
                .isPresent();
        if (!holdsFiles() || !(older || BRACKETED_TABLE.matcher(query).find())) {
            return query;
        }
        return BRACKETED
                .matcher(query)
                .replaceAll(part ->
                        Matcher.quoteReplacement(part.group(1) == null ? part.group() : Sql.name(part.group(1))));
    }

    private boolean holdsFiles() {
        return Set.of("csv", "excel", "yaml").contains(provider);
    }

    /** The options should include {@link #reading}. */
    @Override
    public Source open(Side side, Options options, Resources resources, Function<SourceRequest, Source> opener) {
        Options own = new Options(options.given(), definition.spot().folder());
        if (provider.equals("yaml")) {
            throw definition
                    .spot()
                    .problem("a Yaml data source serves tests and lists, with a query such as /Expected");
        }
        if (holdsFiles()) {
            return NamedFiles.open(name, paths(), new SourceRequest("", Optional.empty(), side, own, resources));
        }
        Login login = definition.spot().blame(this::login);
        return opener.apply(new SourceRequest(login.address(), login.password(), side, own, resources));
    }

    private record Login(String address, Optional<String> password) {}

    private Login login() {
        Optional<String> password = definition.text(Keys.PASSWORD).map(environment::inSetting);
        if (definition.has(Keys.URL)) {
            return new Login(environment.inUrl(definition.required(Keys.URL)), password);
        }
        Engine engine = Engines.provider(provider)
                .orElseThrow(() -> Problem.usage("there is no provider " + definition.required(Keys.PROVIDER)
                        + ". Choose from Postgres, MySql, SqlServer, Oracle, Csv, Excel and Yaml, or give a Url"));
        ConnectionString settings = environment.inConnectionString(definition.required(Keys.CONNECTION_STRING));
        Optional<String> own = settings.password();
        String url = engine.url(settings);
        settings.checkAllTaken();
        return new Login(url, own.or(() -> password));
    }

    private List<Path> paths() {
        Spot spot = definition.spot(Keys.CONNECTION_STRING);
        String text = spot.blame(() -> environment.inSetting(definition.required(Keys.CONNECTION_STRING)));
        String listed = !FILE_SETTING.matcher(text).find()
                ? text
                : ConnectionString.parse(text, (setting, value) -> value)
                        .take("Data Source", "Path", "File", "Dbq")
                        .orElse(".");
        return Files.exists(spot.resolve(listed)) || !listed.contains(",")
                ? List.of(spot.resolve(listed))
                : Stream.of(listed.split(",", -1))
                        .map(path -> spot.resolve(path.strip()))
                        .toList();
    }
}
