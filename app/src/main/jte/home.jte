@import dev.rowcall.internal.history.Run
@import dev.rowcall.internal.web.Site
@import dev.rowcall.internal.web.Views
@import java.util.List
@param List<Site.JobState> jobs
@param List<Run> runs
@param List<String> files
@param List<String> troubles
@template.layout(title = "Jobs", content = @`
    <h1>Jobs</h1>
    @for(String trouble : troubles)
        @template.notice(message = trouble)
    @endfor
    @if(jobs.isEmpty())
        <p class="empty">Nothing is set up yet. <a href="/setup">Set up a comparison</a> of two files or databases.<br>
            For databases, tests and reference checks, start the server with a project: <code>rowcall serve checks.yaml</code></p>
    @else
        <section>
            <table>
                <thead><tr><th>Name</th><th>Checks</th><th>Last run</th><th>Schedule</th><th></th></tr></thead>
                @for(var job : jobs)
                    <tbody><tr>
                        <th scope="row"><a href="${Views.jobUrl(job.name())}">${job.name()}</a></th>
                        <td>${job.description()}</td>
                        <td>
                            @if(job.last() == null)
                                <span class="quiet">never</span>
                            @else
                                <a href="/runs/${job.last().id()}">@template.status(label = job.last().status())</a>
                                <span class="quiet">${Views.time(job.last().started())}</span>
                            @endif
                        </td>
                        <td><code>${job.schedule()}</code> <span class="quiet">${job.due().isEmpty() ? "" : "next " + Views.time(job.due())}</span></td>
                        <td class="number">@template.runButton(name = job.name())</td>
                    </tr></tbody>
                @endfor
            </table>
        </section>
    @endif
    @if(!runs.isEmpty())
        <section><h2>Latest runs</h2>@template.runs(runs = runs)</section>
    @endif
    @if(!files.isEmpty())
        <section>
            <h2>Result files <span class="quiet">under the project's folder</span></h2>
            @for(String file : files)
                <div><a href="/result?file=${Views.encode(file)}">${file}</a></div>
            @endfor
        </section>
    @endif
`)
