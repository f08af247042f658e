@import dev.rowcall.internal.history.Run
@import dev.rowcall.internal.web.Board
@import dev.rowcall.internal.web.Views
@param Board board
<header class="split">
    <h1 class="verdict ${board.tone()}" data-title>${board.headline()}</h1>
    @if(board.jobs().size() > 8)
        <input type="search" id="find-job" data-filters="jobs" placeholder="Find a job" aria-label="Find a job">
    @endif
</header>
@template.troubles(troubles = board.troubles())
@if(board.jobs().isEmpty())
    <p class="empty">Nothing is set up yet. <a href="/setup">Set up a comparison</a> of two files or databases.<br>
        For databases, tests and reference checks, start the server with a project: <code>rowcall serve checks.yaml</code></p>
@else
    <section>
        <table id="jobs" class="stack">
            <thead><tr><th data-sorts>Job</th><th data-sorts>State</th><th>Where</th><th data-sorts>Last run</th><th data-sorts>Next run</th><th><span class="unseen">Actions</span></th></tr></thead>
            @for(var job : board.jobs())
                <tbody class="${job.needsAttention() ? "attention" : null}"><tr>
                    <th scope="row" class="wide"><a id="job-${job.id()}" href="${Views.jobUrl(job.name())}">${job.name()}</a> <div class="quiet">${job.description()}</div></th>
                    <td data-value="${job.rank()} ${job.since()}">@template.standing(job = job)</td>
                    <td class="wide">@template.where(job = job)</td>
                    <td class="quiet when" data-value="${job.last() == null ? "" : job.last().started()}">
                        @if(job.running().isPresent())
                            <a id="last-${job.id()}" href="/runs/${job.last().id()}">@template.status(label = "running")</a>
                        @elseif(job.last() != null)
                            <a id="last-${job.id()}" href="/runs/${job.last().id()}">${job.last().state() == Run.State.FINISHED ? "ran" : job.last().status()} @template.time(iso = job.last().started())</a>
                        @endif
                    </td>
                    <td class="quiet when" data-value="${job.due()}" title="${job.schedule()}">
                        @if(!job.due().isEmpty())
                            due @template.time(iso = job.due())
                        @elseif(job.watched())
                            watched
                        @endif
                    </td>
                    <td class="number">@template.control(job = job, label = "Run")</td>
                </tr></tbody>
            @endfor
        </table>
    </section>
@endif
@if(!board.runs().isEmpty())
    <section><h2>Latest runs</h2>@template.runs(runs = board.runs(), named = true)</section>
@endif
