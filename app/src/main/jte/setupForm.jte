@import dev.rowcall.internal.option.DiffOptions
@import dev.rowcall.internal.project.definition.Key
@import dev.rowcall.internal.web.SetupForm
@import dev.rowcall.internal.web.TableLayout
@import java.util.List
@param SetupForm form
@param List<String> sources
@param List<String> files
<form id="setup" hx-post="/setup">
    <input type="hidden" name="editing" value="${form.editing()}">
    <div id="comparison">
        <section class="fields">
            @template.place(side = "source", chosen = form.rest().source(), sources = sources, files = files)
            @template.place(side = "target", chosen = form.rest().target(), sources = sources, files = files)
            <label>Method
                <select name="o.method">
                    <option value="">auto</option>
                    @for(String method : List.of("full", "fast", "vector", "key"))
                        <option selected="${method.equals(form.value(DiffOptions.METHOD))}">${method}</option>
                    @endfor
                </select>
            </label>
        </section>
        <section>
            <details open="${form.givesAny(SetupForm.ROWS) || form.givesAny(SetupForm.QUERIES)}"><summary>Which rows: filter, interval, queries</summary>
                @template.fields(form = form, options = SetupForm.ROWS)
                <div class="fields wide reshapes">
                    @for(var query : SetupForm.QUERIES)
                        <label>${Key.of(query).name()} <textarea name="o.${query.name()}" rows="3">${form.value(query)}</textarea></label>
                    @endfor
                </div>
            </details>
            <details open="${form.givesAny(SetupForm.FLAGS) || form.givesAny(SetupForm.RULES)}"><summary>Which differences count: rules and tolerances</summary>
                <div class="actions">
                    @for(var flag : SetupForm.FLAGS)
                        <label title="${flag.help()}"><input type="checkbox" name="o.${flag.name()}" value="true" checked="${form.value(flag).equals("true")}"> ${Key.of(flag).name()}</label>
                    @endfor
                </div>
                @template.fields(form = form, options = SetupForm.RULES)
                <p class="quiet">Separate several tolerances or rules with semicolons.</p>
            </details>
            <details open="${form.givesAny(SetupForm.RECONCILING)}"><summary>Reconciling</summary>@template.fields(form = form, options = SetupForm.RECONCILING)</details>
            <details class="reshapes" open="${form.givesAny(SetupForm.FILES)}"><summary>Text files</summary>@template.fields(form = form, options = SetupForm.FILES)</details>
        </section>
        <section id="mapping" hx-post="/setup/tables" hx-trigger="load, change from:.reshapes" hx-sync="this:queue last" hx-disinherit="*">@template.setupTables(layout = new TableLayout(form, List.of(), ""))</section>
    </div>
    <div id="notes" hx-post="/setup/notes" hx-trigger="change from:#comparison delay:100ms, laidOut from:body" hx-sync="this:queue last" aria-live="polite"></div>
    <section class="fields">
        <label>Name <input name="name" value="${form.rest().name()}" placeholder="the source to the target" autocomplete="off"></label>
        <label>Schedule <input name="schedule" value="${form.rest().schedule()}" placeholder="every 2h, or 0 2 * * * Europe/Paris" autocomplete="off"></label>
    </section>
    <section>
        <details><summary class="quiet">As YAML, to run beside the project with rowcall run</summary>
            <pre id="yaml" tabindex="0" hx-post="/setup/yaml" hx-trigger="input from:#setup delay:100ms, change from:#setup, laidOut from:body" hx-sync="this:queue last"></pre>
        </details>
    </section>
    <section class="actions">
        <button name="saving" value="run" class="primary">Save and run</button>
        <button name="saving" value="only">Save</button>
    </section>
</form>
