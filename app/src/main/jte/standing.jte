@import dev.rowcall.internal.web.JobStanding
@param JobStanding job
@if(job.finished() == null)
    <span class="quiet">${job.watched() ? "No verdict yet" : "Not run yet"}</span>
@else
    <a id="state-${job.id()}" href="/runs/${job.finished().id()}">@template.status(label = job.finished().verdict())</a>
    @if(!job.since().isEmpty())
        <span class="quiet when">since @template.time(iso = job.since())</span>
    @endif
@endif
@if(!job.overdueSince().isEmpty())
    <div>@template.status(label = "overdue") <span class="quiet when">since @template.time(iso = job.overdueSince())</span></div>
@endif
