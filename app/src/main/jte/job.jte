@import dev.rowcall.internal.history.Run
@import dev.rowcall.internal.web.JobStanding
@import dev.rowcall.internal.web.Trend
@import dev.rowcall.internal.web.Views
@import java.util.List
@param JobStanding job
@param java.util.Optional<dev.rowcall.internal.jobs.JobWatch> watch
@param List<Run> runs
@param List<Trend> trends
@param List<String> troubles
@param String yaml
@param String file
@template.layout(title = job.name(), content = @`
    <div data-live hx-get="/job?id=${job.id()}" hx-trigger="every 2s, refresh from:body" hx-select="#job" hx-sync="this:queue last" hx-disinherit="*"><div id="job">
        <header class="split">
            <div>
                <h1>${job.name()}</h1>
                <div class="headline">@template.standing(job = job)</div>
                <p class="quiet crumbs">
                    ${job.description()}
                    @if(!job.due().isEmpty())
                        · <code>${job.schedule()}</code> · due @template.time(iso = job.due())
                    @endif
                </p>
            </div>
            <div class="actions">
                @if(job.saved())
                    <a id="edit" href="/setup?name=${Views.encode(job.name())}">Edit</a>
                    <button type="button" id="delete" hx-post="/job/delete?id=${job.id()}" hx-confirm="Delete this comparison? Its runs stay in the history.">Delete</button>
                @endif
                @template.control(job = job, label = "Run now")
            </div>
        </header>
        @template.troubles(troubles = troubles)
        @if(watch.isPresent())
            @template.watch(watch = watch.get())
        @endif
        @if(runs.isEmpty())
            <p class="empty">${job.watched() ? "Each change of its verdict will be listed here." : "It has not run yet."}</p>
        @else
            @if(!trends.isEmpty())
                <section>
                    <div class="split">
                        <h2>Trend <span class="quiet">a bar for each run, on a logarithmic scale</span></h2>
                        @if(trends.size() > 8)
                            <input type="search" id="find-table" data-filters="trends" placeholder="Find a table" aria-label="Find a table">
                        @endif
                    </div>
                    <div id="trend-list" class="scroll tall" tabindex="0" role="group" aria-label="Trends">
                        <table id="trends">
                            <thead><tr><th data-sorts>What</th><th>Runs, the oldest first</th><th data-sorts class="number">Latest</th></tr></thead>
                            @for(var trend : trends)
                                <tbody><tr>
                                    <th scope="row">${trend.pair()}</th>
                                    <td class="bars"><div class="trend">
                                        @for(var point : trend.points())
                                            <a href="/runs/${point.run()}" tabindex="-1" class="${point.differences() == null ? "gap" : point.verdict()}" style="height: ${trend.height(point)}%" title="#${point.run()}: ${Views.amount(point)}"></a>
                                        @endfor
                                    </div></td>
                                    <td class="number">${Views.amount(trend.latest())}</td>
                                </tr></tbody>
                            @endfor
                        </table>
                    </div>
                </section>
            @endif
            <section><h2>Runs</h2>@template.runs(runs = runs)</section>
        @endif
        <section>
            <h2>Definition <span class="quiet"><code>rowcall run ${file}</code></span></h2>
            @if(!yaml.isEmpty())
                <pre id="yaml" tabindex="0">${yaml}</pre>
            @endif
        </section>
    </div></div>
`)
