@import dev.rowcall.internal.base.Words
@import dev.rowcall.internal.jobs.JobWatch
@import dev.rowcall.internal.option.OptionNames
@import dev.rowcall.internal.watch.WatchText
@import java.time.Instant
@param JobWatch watch
!{var status = watch.status().orElse(null);}
@template.troubles(troubles = watch.troubles())
<section id="watch">
    <h2>Now</h2>
    @if(status == null)
        <p class="empty">${watch.troubles().isEmpty() ? "The watch is starting." : "The watch will try again shortly."}</p>
    @else
        <dl class="figures">
            <div><dt>Drifted keys</dt><dd id="drifted" class="${status.drifted() > 0 ? "verdict out_of_sync" : null}">${Words.number(status.drifted())}</dd></div>
            <div><dt>Pending keys</dt><dd>${Words.number(status.pending())}</dd></div>
            <div><dt>Keys checked</dt><dd>${Words.number(status.checked())}</dd></div>
            <div><dt>Checked up to</dt><dd>${status.lag(Instant.now()).map(lag -> Words.roughly(lag) + " ago").orElse("no baseline yet")}</dd></div>
        </dl>
        @if(!status.examples().isEmpty())
            <div class="scroll tall" id="drift-list" tabindex="0" role="group" aria-label="Open drift">
                <table id="drift">
                    <thead><tr><th>Table</th><th>Key</th><th>Drift</th></tr></thead>
                    <tbody>
                        @for(var key : status.examples())
                            <tr><th scope="row">${key.table()}</th><td><code>${key.keyText()}</code></td><td>${WatchText.how(key)}</td></tr>
                        @endfor
                    </tbody>
                </table>
            </div>
            <p class="quiet">${status.drifted() > status.examples().size() ? "These are the first " + status.examples().size() + ". " : ""}To see the rows or repair them, keep a result.</p>
        @endif
    @endif
    @for(var baseline : watch.baselines())
        @for(var gap : baseline.sweptBecause().entrySet())
            <p class="quiet">${baseline.table()}: the ${gap.getKey()} is swept, since ${OptionNames.asLabels(gap.getValue())}.</p>
        @endfor
    @endfor
</section>
@if(!watch.latest().isEmpty())
    <section>
        <h2>Latest events</h2>
        <table id="events">
            <tbody>
                @for(var line : watch.latest())
                    <tr><td class="quiet when">@template.time(iso = line.time())</td><td class="wide">${line.text()}</td></tr>
                @endfor
            </tbody>
        </table>
    </section>
@endif
