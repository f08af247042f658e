package dev.rowcall.internal.web;

import dev.rowcall.internal.alert.Courier;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.history.History;
import dev.rowcall.internal.jobs.Workspace;
import io.javalin.Javalin;
import io.javalin.http.HttpResponseException;
import java.net.URI;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code rowcall serve} at work: pages, API, schedules and alerts. */
public final class WebServer implements AutoCloseable {
    private static final long MOST_REQUEST_BYTES = 2 << 20;

    private final Site site;
    private final Courier courier;
    private final Javalin web;
    private final String token;
    private final String baseUrl;
    private final Consumer<String> log;
    private final Set<String> told = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timers = Executors.newScheduledThreadPool(2);

    /**
     * How to listen.
     *
     * @param publicUrl how others reach it, where that is not by its own address
     */
    public record Listening(
            String host, int port, Optional<URI> publicUrl, Optional<String> token, boolean allowApply) {}

    public WebServer(Workspace workspace, Path state, Listening listening, Clock clock, Consumer<String> log) {
        History history = new History(state);
        this.site = Site.of(workspace, history, clock, log, listening.allowApply());
        this.log = log;
        this.token = listening.token().orElseGet(WebServer::newToken);
        try {
            site.scheduler().prune();
            this.web = listen(
                    site,
                    new Guard(
                            token,
                            Stream.concat(Stream.of(listening.host()), listening.publicUrl().map(URI::getHost).stream())
                                    .map(name -> name.toLowerCase(Locale.ROOT))
                                    .collect(Collectors.toSet())),
                    listening);
        } catch (RuntimeException e) {
            site.runner().close();
            history.close();
            throw e;
        }
        String host = listening.host().matches("0\\.0\\.0\\.0|::")
                ? "127.0.0.1"
                : listening.host().contains(":") ? "[" + listening.host() + "]" : listening.host();
        this.baseUrl = listening
                .publicUrl()
                .map(url -> url.toString().replaceFirst("/$", ""))
                .orElse("http://" + host + ":" + web.port());
        this.courier = new Courier(history.alerts(), clock, baseUrl, log);
    }

    private static String newToken() {
        byte[] bytes = new byte[24];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    private static Javalin listen(Site site, Guard guard, Listening listening) {
        Javalin web = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.http.maxRequestSize = MOST_REQUEST_BYTES;
            config.routes.before(guard::check);
            new Api(site).addTo(config.routes);
            Assets.addTo(config.routes);
            new JobPages(site).addTo(config.routes);
            new SetupPages(site).addTo(config.routes);
            new ResultPages(site).addTo(config.routes);
            config.routes.exception(
                    HttpResponseException.class,
                    (failure, request) -> Views.fail(
                            request, failure.getStatus(), Problem.Code.USAGE, String.valueOf(failure.getMessage())));
            config.routes.exception(
                    Exception.class,
                    (failure, request) -> Views.fail(
                            request,
                            Problem.within(failure).isPresent() ? 400 : 500,
                            Problem.codeOf(failure),
                            Problem.describe(failure)));
        });
        try {
            return web.start(listening.host(), listening.port());
        } catch (RuntimeException e) {
            throw Problem.temporary(
                    "Cannot listen on " + listening.host() + ":" + listening.port()
                            + ". If the port is taken, choose another with --port",
                    e);
        }
    }

    public String link() {
        return baseUrl + "/?token=" + token;
    }

    /** Alerts have a thread of their own, so that a slow webhook holds up no schedule. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void startTimers() {
        timers.scheduleWithFixedDelay(() -> logging(this::startDueJobs), 0, 500, TimeUnit.MILLISECONDS);
        timers.scheduleWithFixedDelay(() -> logging(this::sendAlerts), 0, 1, TimeUnit.SECONDS);
        timers.scheduleWithFixedDelay(() -> logging(site.scheduler()::prune), 10, 10, TimeUnit.SECONDS);
    }

    void startDueJobs() {
        site.scheduler().tick();
        site.watches().tick();
        site.workspace().troubles().forEach(this::tellOnce);
    }

    void sendAlerts() {
        courier.deliver(site.workspace().channels());
    }

    Site site() {
        return site;
    }

    private void logging(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            tellOnce(Problem.describe(e));
        }
    }

    private void tellOnce(String trouble) {
        if (told.add(trouble)) {
            log.accept(trouble);
        }
    }

    @Override
    public void close() {
        timers.shutdownNow();
        web.stop();
        site.watches().close();
        site.runner().close();
        site.history().close();
    }
}
