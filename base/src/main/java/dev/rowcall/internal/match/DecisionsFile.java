package dev.rowcall.internal.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.mapping.MappingsFile;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.MatchOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.option.QueryText;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/**
 * Where the decisions on a column's values are kept: in the file that {@code --mappings} names, or else in the one that is
 * named after the reference's column, and so serves every column that is checked against it.
 */
public final class DecisionsFile {
    private static final Pattern FIRST_TABLE = Pattern.compile("(?i)\\bfrom\\s+[\"`\\[']?([\\p{L}\\p{N}_.]+)");

    private final ColumnSpec spec;
    private final String name;
    private final MappingsFile.Reader reader;

    private DecisionsFile(ColumnSpec spec, String name, MappingsFile.Reader reader) {
        this.spec = spec;
        this.name = name;
        this.reader = reader;
    }

    /** In the project's folder, or the current one. One that already lies beside the reference's file serves too. */
    static DecisionsFile of(ColumnSpec spec, MatchInput list, String column, List<Sides<String>> context) {
        Optional<Path> file = Optional.of(list.origin())
                .filter(origin ->
                        origin.engine().equals("file") && !origin.address().isEmpty())
                .map(origin -> Path.of(origin.address()))
                .filter(Files::isRegularFile);
        String table = spec.rows()
                .query()
                .map(sql -> FIRST_TABLE
                        .matcher(QueryText.of(sql, spec.reading().folder()))
                        .results()
                        .findFirst()
                        .map(found -> found.group(1))
                        .orElse("query"))
                .orElse(list.table().name().label());
        String stem = file.map(path -> FilenameUtils.getBaseName(path.toString().replaceFirst("(?i)\\.gz$", "")))
                .orElse(table);
        String reference = ((list.origin().singleTable() || stem.equalsIgnoreCase(table) ? stem : stem + "." + table)
                        + "." + column)
                .replaceAll("[^\\p{L}\\p{N}_.-]+", "_")
                .toLowerCase(Locale.ROOT);
        String own = reference + ".mappings.csv";
        Optional<String> beside = file.map(path -> path.resolveSibling(own))
                .filter(path ->
                        Files.exists(path) && !Files.exists(spec.reading().path(own)))
                .map(Path::toString);
        return new DecisionsFile(
                spec,
                spec.mappings().or(() -> beside).orElse(own),
                new MappingsFile.Reader(reference, context, spec.mappings().isEmpty()));
    }

    public String name() {
        return name;
    }

    String reference() {
        return reader.reference();
    }

    boolean exists() {
        return spec.mappings().isPresent() || Files.exists(spec.reading().path(name));
    }

    MappingsFile.Contents read(Consumer<Origin> opened, Resources resources) {
        return table(opened, resources).contents(reader);
    }

    /** As they are written, whether or not the reference holds them. An empty match means "leave it". */
    public Map<Subject, String> decisions(Resources resources) {
        Map<Subject, String> decisions = new HashMap<>();
        read(origin -> {}, resources).lines().forEach(line -> decisions.put(line.subject(), line.match()));
        return decisions;
    }

    /** An empty decision takes one back. */
    public void decide(Map<Subject, Optional<String>> decisions, Resources resources) {
        if (!name.toLowerCase(Locale.ROOT).endsWith(".csv") || SourceRequest.isUrl(name)) {
            throw Problem.unsupported("The decisions are in " + Secrets.mask(name)
                    + ", and only a .csv file can be changed from here. Change them there, or save that file as .csv");
        }
        Charset charset = spec.mappingsEncoding().map(Charset::forName).orElse(UTF_8);
        synchronized (DecisionsFile.class) {
            MappingsFile changed = new MappingsEditor(table(origin -> {}, resources), reader).with(decisions);
            Path path = spec.reading().path(name);
            try (PendingFile file = new PendingFile(Files.exists(path) ? path.toRealPath() : path)) {
                try (Writer text = Files.newBufferedWriter(file.path(), charset)) {
                    changed.write(text, charset.equals(UTF_8));
                }
                file.commit();
            } catch (IOException e) {
                throw Problem.of("Cannot write " + name, e);
            }
        }
    }

    /** A spreadsheet saved this file, so what the options say of the other two does not hold for it. */
    private MappingsFile table(Consumer<Origin> opened, Resources resources) {
        if (!exists()) {
            return MappingsFile.empty(name);
        }
        Options plain = new Options(Map.of(), spec.reading().folder());
        Options own = spec.mappingsEncoding()
                .map(encoding -> plain.with(DiffOptions.ENCODING, encoding))
                .orElse(plain);
        try (Source source = Endpoint.of(name, Optional.empty()).open(Side.TARGET, own, resources)) {
            opened.accept(source.origin());
            return MappingsFile.read(source, MatchOptions.MAPPINGS.flagName(), resources.cancellation());
        } catch (Problem e) {
            if (e.getCause() instanceof CharacterCodingException) {
                throw Problem.restating(
                        "Cannot decode " + name
                                + ". Save it as UTF-8, or name its encoding, as in --mappings-encoding windows-1252",
                        e);
            }
            throw e;
        }
    }
}
