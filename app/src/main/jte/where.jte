@import dev.rowcall.internal.history.Run
@import dev.rowcall.internal.value.Kind
@import dev.rowcall.internal.web.JobStanding
@import dev.rowcall.internal.web.Views
@param JobStanding job
!{int most = 4;}
@if(job.kind() == Run.Kind.REFERENCE_CHECK && job.finished() != null && !job.finished().verdict().equals("error"))
    <a id="review-${job.id()}" class="place" href="/review?job=${Views.encode(job.name())}">Review</a>
@endif
@if(job.finished() != null && !job.finished().wentWell())
    @if(job.watch() != null && job.watch().drifted() > 0)
        ${job.watch().counts()}
    @elseif(job.kind() != Run.Kind.VALIDATION || job.wrong().isEmpty())
        ${job.finished().headline()}
    @else
        @for(var point : job.wrong().stream().limit(most).toList())
            <span class="place">${point.pair()} <b>${point.differences() != null && point.differences() == 0 ? "columns" : Views.amount(point)}</b></span>
        @endfor
        @if(job.wrong().size() > most)
            <span class="quiet">and ${job.wrong().size() - most} more</span>
        @endif
    @endif
@endif
