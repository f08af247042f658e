package dev.rowcall.internal.web;

import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.jobs.JobDefinition;
import dev.rowcall.internal.jobs.ServerJob;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/** The pages that list and start jobs. */
record JobPages(Site site) {
    private static final int TREND_RUNS = 60;

    void addTo(JavalinDefaultRoutingApi routes) {
        routes.get(
                "/",
                request -> Views.render(
                        request,
                        "home",
                        Map.of(
                                "board",
                                Board.of(site),
                                "files",
                                site.workspace().files().resultFiles())));
        routes.get("/board", request -> Views.render(request, "board", Map.of("board", Board.of(site))));
        routes.get("/job", request -> {
            ServerJob job = job(request);
            JobDefinition definition = job.definition();
            List<Run> runs = site.history().latest(job.id(), TREND_RUNS);
            Views.render(
                    request,
                    "job",
                    Map.of(
                            "job",
                            JobStanding.of(job, site),
                            "watch",
                            site.watches().of(job),
                            "runs",
                            runs,
                            "trends",
                            Trend.of(runs, site.history().trends(job.id(), TREND_RUNS)),
                            "troubles",
                            Board.troubles(site),
                            "yaml",
                            definition.saved()
                                    ? Files.readString(definition.project().file())
                                    : "",
                            "file",
                            definition.project().file().toString()));
        });
        routes.post("/job/run", request -> {
            Run run = site.start(job(request));
            if (Parameters.of(request).isYes("stay")) {
                Views.refresh(request);
            } else {
                Views.go(request, "/runs/" + run.id());
            }
        });
        routes.post("/job/delete", request -> {
            site.saved().delete(job(request));
            Views.go(request, "/");
        });
    }

    /** A page that is open goes by the number, which a rename leaves alone. */
    private ServerJob job(Context request) {
        Parameters given = Parameters.of(request);
        return given.text("id").isEmpty()
                ? site.job(given.required("name"))
                : site.roster()
                        .numbered(given.whole("id", 1))
                        .orElseThrow(() -> new NotFoundResponse("That job has been removed"));
    }
}
