package dev.rowcall.internal.diff.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.TableBusy;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.setup.Preparation;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.match.fuzzy.Entry;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.ResultWriter;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.SummaryJson;
import dev.rowcall.internal.source.Source;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The folder beside a result in which a run works. It holds what the run was asked, a line for each pair that has
 * work here, the rows of finished pairs and the logs of unfinished ones. It goes once the result has taken its name.
 */
public final class UnfinishedResult implements KeptWork, AutoCloseable {
    private static final String RUN = "run.json";
    private static final String PAIRS = "pairs.jsonl";
    private static final String ROWS = "rows.duckdb";
    private static final Pattern OWN_FILE =
            Pattern.compile("run\\.json|pairs\\.jsonl|rows\\.duckdb(\\.wal.*)?|\\d+-\\p{XDigit}+\\.ranges");

    private final Path destination;
    private final Path folder;
    private final Sides<Source> sources;
    private final RunRecord run;
    private final ResultWriter writer;
    private final boolean resumed;
    private final Map<Integer, PairRecord> pairs = new ConcurrentHashMap<>();
    private boolean over;

    /** Takes up what is there if the run is to resume, and else starts over. */
    public UnfinishedResult(Path destination, Sides<Source> sources, DiffSpec spec, Resources resources) {
        this.destination = destination;
        this.folder = ResultFile.unfinished(destination);
        this.sources = sources;
        PendingFile file = new PendingFile(destination, Optional.of(folder.resolve(ROWS)));
        try {
            RunRecord asked = RunRecord.of(Instant.now(), sources, spec);
            Optional<RunRecord> earlier = spec.pace().resumes() ? read() : Optional.empty();
            earlier.flatMap(record -> record.obstacleTo(asked)).ifPresent(this::refuse);
            this.resumed = earlier.isPresent();
            this.run = earlier.orElse(asked);
            if (!resumed) {
                startOver(resources.cancellation());
            }
        } catch (IOException e) {
            file.close();
            throw failure(e);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
        this.writer = new ResultWriter(
                destination,
                file,
                pairs.values().stream()
                        .filter(pair -> pair.summary() != null)
                        .map(PairRecord::number)
                        .collect(toSet()),
                resources);
    }

    private Optional<RunRecord> read() throws IOException {
        if (!Stream.of(RUN, PAIRS, ROWS).map(folder::resolve).allMatch(Files::exists)) {
            return Optional.empty();
        }
        try {
            RunRecord record = SummaryJson.parse(Files.readString(folder.resolve(RUN)), RunRecord.class);
            if (record.format() != RunRecord.FORMAT) {
                refuse("a newer Rowcall began it");
            }
            byte[] lines = Files.readAllBytes(folder.resolve(PAIRS));
            // A run that was killed may have left half a line.
            int whole = ArrayUtils.lastIndexOf(lines, (byte) '\n') + 1;
            new String(lines, 0, whole, UTF_8)
                    .lines()
                    .map(line -> SummaryJson.parse(line, PairRecord.class))
                    .forEach(pair -> pairs.put(pair.number(), pair));
            try (FileChannel cut = FileChannel.open(folder.resolve(PAIRS), StandardOpenOption.WRITE)) {
                cut.truncate(whole);
            }
            return Optional.of(record).filter(unused -> !pairs.isEmpty());
        } catch (Problem e) {
            if (e.getCause() != null) {
                refuse("its folder " + folder + " is damaged");
            }
            throw e;
        }
    }

    /** A slip in an address must not cost the earlier work. */
    private void startOver(Cancellation cancellation) throws IOException {
        if (Files.exists(folder.resolve(PAIRS))) {
            sources.forEach(Source::checkReachable);
            cancellation.tellWait("Starting over. With --resume, a run goes on from the unfinished one before it");
        }
        Scratch.createPrivate(folder);
        remove(name -> true);
    }

    private void refuse(String reason) {
        throw Problem.usage("Cannot resume " + destination + ": " + reason + ". To start over, leave out --resume");
    }

    public Instant started() {
        return Instant.parse(run.started());
    }

    public ResultWriter writer() {
        return writer;
    }

    @Override
    public boolean isResumed() {
        return resumed;
    }

    @Override
    public void begin(List<Preparation.Pair> found) {
        List<Sides<String>> names = found.stream().map(Preparation.Pair::names).toList();
        if (!resumed) {
            write(RUN, run.with(names));
            return;
        }
        run.obstacleTo(names).ifPresent(this::refuse);
        pairs.forEach((number, before) -> {
            Preparation.Pair pair = found.get(number - 1);
            before.obstacleTo(PairRecord.of(number, setUp(pair), sources), pair.names())
                    .ifPresent(this::refuse);
        });
    }

    private PairSetup setUp(Preparation.Pair pair) {
        try {
            return pair.setup().get();
        } catch (TableBusy busy) {
            throw busy;
        } catch (Problem e) {
            throw Problem.restating(
                    "Cannot resume " + destination + ", since " + pair.names().source() + " can no longer be compared. "
                            + e.getMessage(),
                    e);
        }
    }

    @Override
    public Optional<PairSummary> finished(int number) {
        return Optional.ofNullable(pairs.get(number)).map(PairRecord::summary).filter(unused -> writer.holds(number));
    }

    @Override
    public Entry entry(int number, PairSetup setup) {
        PairRecord record = PairRecord.of(number, setup, sources);
        return new Entry() {
            @Override
            public Path log(String name) {
                return folder.resolve(number + "-" + name + ".ranges");
            }

            @Override
            public void willWrite() {
                if (!pairs.containsKey(number)) {
                    add(record);
                }
            }

            @Override
            public boolean lasts() {
                return true;
            }

            @Override
            public void finish(PairSummary summary) {
                boolean hadLogs = pairs.containsKey(number);
                add(record.finished(summary));
                if (hadLogs) {
                    remove(name -> name.startsWith(number + "-"));
                }
            }
        };
    }

    private void add(PairRecord pair) {
        write(PAIRS, pair);
        pairs.put(pair.number(), pair);
    }

    private synchronized void write(String name, Object content) {
        try {
            Files.writeString(
                    folder.resolve(name),
                    SummaryJson.compact(content) + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Whether there is anything to resume. */
    public boolean holdsWork() {
        return !pairs.isEmpty();
    }

    /** Gives the result its name. */
    public void commit(Summary summary) {
        writer.commit(summary);
        over = true;
    }

    /** Leaves the work for a later run, and returns a file that has this one's rows meanwhile. */
    public Path suspend(Summary summary) {
        writer.finish(summary);
        return folder.resolve(ROWS);
    }

    /** Whatever else somebody has put there stays. */
    private void remove(Predicate<String> chosen) {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(
                            each -> OWN_FILE.asMatchPredicate().and(chosen).test(String.valueOf(each.getFileName())))
                    .toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Problem failure(IOException cause) {
        return Problem.of("Cannot write " + folder, cause);
    }

    @Override
    public void close() {
        try (writer) {
            if (over || !holdsWork()) {
                writer.release();
                remove(name -> true);
                folder.toFile().delete();
            }
        }
    }
}
