@import dev.rowcall.internal.base.Labels
@import dev.rowcall.internal.base.Words
@import dev.rowcall.internal.history.Run
@import dev.rowcall.internal.match.MatchPage
@import dev.rowcall.internal.match.MatchSummary
@import dev.rowcall.internal.match.MatchText
@import dev.rowcall.internal.report.html.Pages
@import java.util.Map
@param Run run
@param MatchSummary summary
@param int page
!{var policy = summary.policy().correctingAt(summary.policy().strength()); int size = 100; int count = summary.values().size();}
<p class="headline">@template.status(label = Labels.of(summary.verdict())) ${MatchText.counts(summary)}.</p>
@if(count == 0)
    <p class="empty">The reference holds every value, so there is nothing to review.</p>
@else
    <section>
        <label class="actions">Strength
            <input type="range" id="strength" name="strength" min="0" max="1" step="0.05" value="${policy.strength()}" hx-post="/runs/${run.id()}/strength?page=${page}">
            <b>${MatchText.score(policy.strength())}</b>
            <span class="quiet">The strength and your decisions are remembered, and apply from the next run on.</span>
        </label>
        <details id="chart"><summary class="quiet">What each strength would accept</summary>${Pages.part("match/strengths.jte", Map.of("page", MatchPage.of(summary)))}</details>
    </section>
    <section>
        <table id="values">
            <thead><tr><th>Value</th><th class="number">Rows</th><th>Outcome</th><th class="number">Score</th><th>Match</th><th>Other candidates</th></tr></thead>
            @for(int i = (int) Math.min(count, (page - 1L) * size); i < Math.min(count, (long) page * size); i++)
                !{var value = summary.values().get(i);}
                <tbody><tr>
                    <td><bdi>${MatchText.shown(value.subject().value())}</bdi> <span class="quiet">${String.join(", ", value.subject().context())}</span></td>
                    <td class="number">${Words.number(value.rows())}</td>
                    <td class="outcome ${Labels.of(value.status(policy))}">${Labels.of(value.status(policy))}</td>
                    <td class="number">${value.score().map(MatchText::score).orElse("")}</td>
                    <td>
                        <form class="actions" hx-post="/runs/${run.id()}/approvals?value=${i + 1}&amp;page=${page}">
                            <input id="match-${i + 1}" name="match" value="${value.match(policy).orElse("")}" list="guesses-${i + 1}" size="28" autocomplete="off" aria-label="Match for ${value.subject().value()}">
                            <datalist id="guesses-${i + 1}">
                                @for(var guess : value.guesses())
                                    <option value="${guess.entry().target()}"></option>
                                @endfor
                            </datalist>
                            <button id="approve-${i + 1}">Approve</button>
                            <button id="other-${i + 1}" name="${value.approved().isPresent() ? "forget" : "leave"}" value="yes">${value.approved().isPresent() ? "Take back" : "Leave it"}</button>
                        </form>
                    </td>
                    <td class="quiet">
                        @for(var guess : value.runnersUp(policy).stream().filter(each -> each.score() >= 0.01).limit(2).toList())
                            <div>${MatchText.score(guess.score())} <bdi>${MatchText.shown(guess.entry().target())}</bdi></div>
                        @endfor
                    </td>
                </tr></tbody>
            @endfor
        </table>
        <p class="actions">
            @if(page > 1)
                <a href="/runs/${run.id()}?page=${page - 1}">Previous</a>
            @endif
            @if((long) page * size < count)
                <a href="/runs/${run.id()}?page=${page + 1}">Next</a>
            @endif
        </p>
    </section>
@endif
