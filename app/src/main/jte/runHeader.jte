@import dev.rowcall.internal.history.Run
@import dev.rowcall.internal.web.Site
@import dev.rowcall.internal.web.Views
@param Site site
@param Run run
<p class="quiet crumbs">
    @if(site.jobOf(run).isPresent())
        <a href="${Views.jobUrl(run.job())}">${run.job()}</a>
    @else
        ${run.job()} (removed)
    @endif
    · run #${run.id()} · ${Views.time(run.started())}
</p>
@for(Run later : site.history().latest(run.jobId(), 1))
    @if(later.id() > run.id() && later.verdict().equals("error"))
        <ul class="notices troubles"><li>A later run, <a href="/runs/${later.id()}">#${later.id()}</a>, failed: ${later.headline()}</li></ul>
    @endif
@endfor
