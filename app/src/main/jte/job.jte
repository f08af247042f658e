@import dev.rowcall.internal.base.Words
@import dev.rowcall.internal.history.History
@import dev.rowcall.internal.history.Run
@import dev.rowcall.internal.web.Site
@import dev.rowcall.internal.web.Views
@import java.util.List
@import java.util.Map
@param Site.JobState job
@param List<Run> runs
@param Map<String, List<History.Point>> trends
@param String yaml
@param String file
@template.layout(title = job.name(), content = @`
    <header class="split">
        <div>
            <h1>${job.name()}</h1>
            <p class="headline">${job.description()} <span class="quiet">${job.due().isEmpty() ? "" : "· " + job.schedule() + " · next " + Views.time(job.due())}</span></p>
        </div>
        <div class="actions">
            @if(job.saved())
                <a href="/setup?name=${Views.encode(job.name())}">Edit</a>
                <button type="button" hx-post="/job/delete?name=${Views.encode(job.name())}" hx-confirm="Delete this comparison? Its runs stay in the history.">Delete</button>
            @endif
            @template.runButton(name = job.name(), label = "Run now")
        </div>
    </header>
    @if(runs.isEmpty())
        <p class="empty">It has not run yet.</p>
    @else
        <section>
            <h2>Trend <span class="quiet">a bar for each run, on a logarithmic scale</span></h2>
            <table>
                <thead><tr><th>What</th><th>Runs, the oldest first</th><th class="number">Latest</th></tr></thead>
                @for(var trend : trends.entrySet())
                    <tbody><tr>
                        <th scope="row">${trend.getKey()}</th>
                        <td><div class="trend">
                            @for(var point : trend.getValue())
                                <a href="/runs/${point.run()}" tabindex="-1" class="${point.verdict()}" style="height: ${Views.height(point, trend.getValue())}%" title="#${point.run()}: ${Words.number(point.differences())}"></a>
                            @endfor
                        </div></td>
                        <td class="number">${Words.number(trend.getValue().get(trend.getValue().size() - 1).differences())}</td>
                    </tr></tbody>
                @endfor
            </table>
        </section>
        <section><h2>Runs</h2>@template.runs(runs = runs)</section>
    @endif
    <section>
        <h2>Definition <span class="quiet"><code>rowcall run ${file}</code></span></h2>
        @if(!yaml.isEmpty())
            <pre>${yaml}</pre>
        @endif
    </section>
`)
