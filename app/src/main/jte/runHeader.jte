@import dev.rowcall.internal.history.Run
@import dev.rowcall.internal.web.Views
@param Run run
<p class="quiet crumbs"><a href="${Views.jobUrl(run.job())}">${run.job()}</a> · run #${run.id()} · ${Views.time(run.started())}</p>
