@import dev.rowcall.internal.jobs.Draft
@import dev.rowcall.internal.option.DiffOptions
@import dev.rowcall.internal.project.definition.Key
@import dev.rowcall.internal.web.SetupForm
@import java.util.List
@param Draft draft
@param List<String> sources
@param List<String> files
@param SetupForm.Mapping mapping = null
@template.layout(title = "Set up a comparison", content = @`
    <h1>${draft.name().isEmpty() ? "New comparison" : "Edit " + draft.name()}</h1>
    @if(sources.isEmpty() && files.isEmpty())
        <p class="empty">There is nothing to choose from. Put files under the server's folder, or start it with a project that has Data sources.</p>
    @endif
    <form id="setup" hx-post="/setup">
        <input type="hidden" name="editing" value="${draft.name()}">
        <div hx-post="/setup/mapping" hx-trigger="change" hx-target="#mapping" hx-sync="this:replace">
            <section class="fields">
                @template.place(side = "source", chosen = draft.source(), sources = sources, files = files)
                @template.place(side = "target", chosen = draft.target(), sources = sources, files = files)
                <label>Method
                    <select name="o.method">
                        <option value="">auto</option>
                        @for(String method : List.of("full", "fast", "vector", "key"))
                            <option selected="${method.equals(SetupForm.value(draft, DiffOptions.METHOD))}">${method}</option>
                        @endfor
                    </select>
                </label>
            </section>
            <section>
                <details><summary>Which rows: filter, interval, queries</summary>
                    @template.fields(draft = draft, options = SetupForm.ROWS)
                    <div class="fields wide">
                        @for(var query : SetupForm.QUERIES)
                            <label>${Key.of(query).name()} <textarea name="o.${query.name()}" rows="3">${SetupForm.value(draft, query)}</textarea></label>
                        @endfor
                    </div>
                </details>
                <details><summary>Which differences count: rules and tolerances</summary>
                    <div class="actions">
                        @for(var flag : SetupForm.FLAGS)
                            <label title="${flag.help()}"><input type="checkbox" name="o.${flag.name()}" value="true" checked="${SetupForm.value(draft, flag).equals("true")}"> ${Key.of(flag).name()}</label>
                        @endfor
                    </div>
                    @template.fields(draft = draft, options = SetupForm.RULES)
                    <p class="quiet">Separate several tolerances or rules with semicolons.</p>
                </details>
                <details><summary>Text files</summary>@template.fields(draft = draft, options = SetupForm.FILES)</details>
            </section>
            <section id="mapping">@template.mapping(mapping = mapping)</section>
        </div>
        <section class="fields">
            <label>Name <input name="name" value="${draft.name()}" required autocomplete="off"></label>
            <label>Schedule <input name="schedule" value="${draft.schedule()}" placeholder="every 2h, or 0 2 * * * Europe/Paris"></label>
        </section>
        <section class="actions">
            <button name="saving" value="run" class="primary">Save and run</button>
            <button name="saving" value="only">Save</button>
        </section>
    </form>
`)
