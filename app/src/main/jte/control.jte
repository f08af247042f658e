@import dev.rowcall.internal.web.JobStanding
@param JobStanding job
@param String label
@if(job.running().isPresent())
    <button type="button" id="cancel-${job.id()}" data-stands-for="run-${job.id()}" hx-post="/runs/${job.running().get().id()}/cancel" aria-label="Cancel: ${job.name()}">Cancel</button>
@elseif(job.watched())
    <button type="button" id="run-${job.id()}" hx-post="/job/run?id=${job.id()}" aria-label="Keep a result: ${job.name()}">Keep a result</button>
@else
    <button type="button" id="run-${job.id()}" data-stands-for="cancel-${job.id()}" hx-post="/job/run?id=${job.id()}&amp;stay=yes" aria-label="${label}: ${job.name()}">${label}</button>
@endif
