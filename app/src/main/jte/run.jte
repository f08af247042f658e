@import dev.rowcall.internal.history.Run
@param Run run
@template.layout(title = run.job(), content = @`
    @template.runHeader(run = run)
    <header class="split">
        <h1>@template.status(label = run.status())</h1>
        @if(run.state() == Run.State.RUNNING)
            <button type="button" id="cancel" hx-post="/runs/${run.id()}/cancel">Cancel</button>
        @else
            @template.runButton(name = run.job(), label = "Run again")
        @endif
    </header>
    @if(run.state() == Run.State.RUNNING)
        <section id="progress" hx-get="/runs/${run.id()}/progress" hx-trigger="load, every 700ms" aria-live="polite"></section>
    @elseif(!run.headline().isEmpty())
        <section>@template.notice(message = run.headline())</section>
    @else
        <p class="empty">Its queries were ended, and it kept no result.</p>
    @endif
`)
