@import dev.rowcall.internal.history.Run
@import dev.rowcall.internal.web.Views
@import java.util.List
@param List<Run> runs
<table class="runs">
    <thead><tr><th>Run</th><th>Job</th><th>Outcome</th><th>Found</th><th>Started</th><th class="number">Seconds</th></tr></thead>
    @for(var run : runs)
        <tbody><tr>
            <td><a href="/runs/${run.id()}">#${run.id()}</a></td>
            <td>${run.job()}</td>
            <td>@template.status(label = run.status())</td>
            <td>${run.headline()}</td>
            <td class="quiet when">${Views.time(run.started())}${run.scheduled() ? ", scheduled" : ""}</td>
            <td class="number">${run.state() == Run.State.FINISHED ? String.valueOf(run.seconds()) : ""}</td>
        </tr></tbody>
    @endfor
</table>
