@import dev.rowcall.internal.history.Run
@import dev.rowcall.internal.project.run.RunResults
@import dev.rowcall.internal.report.html.Pages
@import java.util.Map
@param Run run
@param RunResults results
@template.layout(title = run.job(), content = @`
    @template.runHeader(run = run)
    <header class="split">
        <h1 class="verdict ${run.verdict()}">${results.counts()}</h1>
        @template.runButton(name = run.job(), label = "Run again")
    </header>
    ${Pages.part("run/results.jte", Map.of("run", results))}
`)
