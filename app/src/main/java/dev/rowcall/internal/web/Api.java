package dev.rowcall.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.Internals;
import dev.rowcall.Monitor;
import dev.rowcall.Repair;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.jobs.Draft;
import dev.rowcall.internal.jobs.Execution;
import dev.rowcall.internal.jobs.ServerJob;
import dev.rowcall.internal.project.Validation;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.report.ResultView;
import dev.rowcall.internal.report.RowChoice;
import dev.rowcall.internal.report.files.ReportFormat;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.result.SummaryJson;
import dev.rowcall.internal.value.Value;
import io.javalin.http.Context;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/** The JSON API, which {@code openapi.yaml} beside this class describes. */
record Api(Site site) {
    void addTo(JavalinDefaultRoutingApi routes) {
        routes.get(
                "/health",
                request -> Views.json(
                        request, Map.of("status", "ok", "running", site.runner().going())));
        routes.get(
                "/metrics",
                request -> request.contentType("text/plain; version=0.0.4; charset=utf-8")
                        .result(Metrics.of(site).getBytes(UTF_8)));
        routes.get(
                "/api/openapi.json",
                request -> Views.json(request, new Yaml().<Object>load(Assets.resource("openapi.yaml"))));
        routes.get(
                "/api/places",
                request -> Views.json(
                        request,
                        Map.of(
                                "sources",
                                site.workspace().sourceNames(),
                                "files",
                                site.workspace().files().dataFiles(),
                                "results",
                                site.workspace().files().resultFiles())));
        routes.get("/api/jobs", request -> Views.json(request, site.standings()));
        routes.post("/api/plan", request -> {
            Validation validation = site.saved().tryOut(draft(request));
            Views.json(request, Internals.plan(Internals.comparison(validation), false, new Monitor()));
        });
        routes.post("/api/jobs", request -> {
            Draft draft = draft(request);
            Views.json(
                    request,
                    JobStanding.of(site.saved().save(draft, site.roster().named(draft.name())), site));
        });
        routes.delete("/api/job", request -> {
            site.saved().delete(job(request));
            request.status(204);
        });
        routes.get(
                "/api/trends",
                request -> Views.json(
                        request,
                        site.history()
                                .trends(
                                        job(request).id(),
                                        Parameters.of(request).whole("limit", 100))));
        routes.post("/api/runs", request -> Views.json(request.status(202), site.start(job(request))));
        routes.get("/api/runs", request -> Views.json(request, runs(Parameters.of(request))));
        routes.get(
                "/api/runs/{run}",
                request -> Views.json(
                        request,
                        Map.of(
                                "run",
                                run(request),
                                "steps",
                                site.runner()
                                        .execution(run(request).id())
                                        .map(Execution::steps)
                                        .orElse(List.of()))));
        routes.post("/api/runs/{run}/cancel", request -> {
            site.runner().cancel(run(request).id());
            Views.json(request.status(202), run(request));
        });
        routes.get("/api/runs/{run}/tests", request -> {
            if (run(request).kind() != Run.Kind.TESTS) {
                throw Problem.usage("That run had no tests");
            }
            Views.json(request, site.stored(run(request), RunResults.class));
        });
        new ReviewApi(site).addTo(routes);
        addResults(routes);
    }

    private List<Run> runs(Parameters given) {
        int limit = given.whole("limit", 100);
        site.roster().jobs();
        return given.text("job")
                .map(name -> site.history()
                        .jobs()
                        .named(name)
                        .map(job -> site.history().latest(job, limit))
                        .orElse(List.of()))
                .orElseGet(() -> site.history().latest(limit));
    }

    private void addResults(JavalinDefaultRoutingApi routes) {
        routes.get("/api/result", request -> Views.json(request, review(request).open(ResultFile::summary)));
        routes.get(
                "/api/result/changes",
                request -> Views.json(
                        request, review(request).changes(review(request).open(ResultFile::summary))));
        routes.get(
                "/api/result/rows",
                request -> Views.json(request, rows(RowPage.of(review(request), Parameters.of(request)))));
        routes.get("/api/result/report", this::report);
        routes.post("/api/result/script", request -> {
            Repair repair = new RepairOffer(review(request), Parameters.of(request)).repair();
            Views.download(request, "repair.sql");
            Views.write(request, out -> repair.script(out).run());
        });
        routes.post(
                "/api/result/apply",
                request -> Views.json(
                        request,
                        new RepairOffer(review(request), Parameters.of(request))
                                .apply()
                                .tally()));
    }

    private record Row(
            long number,
            RowStatus rowClass,
            List<String> differs,
            List<@Nullable String> source,
            List<@Nullable String> target) {}

    private static Map<String, Object> rows(RowPage page) {
        List<String> columns =
                page.details().columns().stream().map(StoredColumn::name).toList();
        Function<List<Value>, List<@Nullable String>> texts = values -> values.stream()
                .<@Nullable String>map(value -> value.isNull() ? null : value.text())
                .toList();
        return Map.of(
                "columns",
                columns,
                "total",
                page.total(),
                "pages",
                page.last(),
                "rows",
                page.rows().entrySet().stream()
                        .map(row -> new Row(
                                row.getKey(),
                                row.getValue().rowClass(),
                                row.getValue().differing().stream()
                                        .map(columns::get)
                                        .toList(),
                                texts.apply(row.getValue().source()),
                                texts.apply(row.getValue().target())))
                        .toList());
    }

    private void report(Context request) {
        ReportFormat format = Labels.parse(
                ReportFormat.class, "format", Parameters.of(request).required("format"));
        review(request).open(result -> {
            Views.download(request, "report." + Labels.of(format));
            try {
                return format.write(ResultView.of(result.summary(), result, RowChoice.DEFAULT), request.outputStream());
            } catch (IOException e) {
                throw Problem.of("Cannot send the report", e);
            }
        });
    }

    private static Draft draft(Context request) {
        return SummaryJson.parse(request.body(), Draft.class);
    }

    private ServerJob job(Context request) {
        return site.job(Parameters.of(request).required("job"));
    }

    private Run run(Context request) {
        return site.run(request.pathParam("run"));
    }

    private Review review(Context request) {
        return Review.of(site, Parameters.of(request));
    }
}
