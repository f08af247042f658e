@import dev.rowcall.internal.base.Names
@import dev.rowcall.internal.web.SetupForm
@param SetupForm.Mapping mapping = null
@if(mapping == null)
    <p class="empty">Choose a source and a target to see how their tables, columns and keys pair.</p>
@else
    <input type="hidden" name="identity" value="${mapping.identity()}">
    <h2>Tables</h2>
    <table>
        <thead><tr><th>Source</th><th>Target</th><th>Key</th><th>Columns</th></tr></thead>
        @for(int t = 0; t < mapping.tables().size(); t++)
            !{var table = mapping.tables().get(t);}
            <tbody><tr>
                <td>
                    <input type="hidden" name="t${t}" value="${table.source()}"><input type="hidden" name="t${t}.shown" value="${table.target()}">
                    <label><input type="checkbox" id="t${t}-on" name="t${t}.on" checked="${table.included()}"> ${table.source()}</label>
                </td>
                <td>
                    <select id="t${t}-target" name="t${t}.target" data-ticks="t${t}-on" aria-label="Partner of ${table.source()}">
                        <option value="">none</option>
                        @for(String name : mapping.targetTables())
                            <option value="${name}" selected="${name.equals(table.target()) || (!table.included() && Names.fold(name).equals(Names.fold(table.source())))}">${name}</option>
                        @endfor
                    </select>
                </td>
                <td><input id="t${t}-key" name="t${t}.key" value="${table.key()}" placeholder="as found" size="14" aria-label="Key of ${table.source()}"></td>
                <td class="side">
                    <details id="t${t}-columns">
                        <summary class="${table.failed() ? "verdict error" : "quiet"}">${table.note()}</summary>
                        @for(int c = 0; c < table.columns().size(); c++)
                            !{var column = table.columns().get(c);}
                            <label class="pairing">
                                <span>${column.name()} <span class="quiet">${column.type()}</span></span>
                                <input type="hidden" name="t${t}.c${c}" value="${column.name()}">
                                <select id="t${t}-c${c}" name="t${t}.c${c}.choice">
                                    <option value="">no partner</option>
                                    <option value="${SetupForm.LEFT_OUT}" selected="${column.choice().equals(SetupForm.LEFT_OUT)}">leave out</option>
                                    @for(String name : table.targetColumns())
                                        <option value="=${name}" selected="${column.choice().equals("=" + name)}">${name}</option>
                                    @endfor
                                </select>
                            </label>
                        @endfor
                    </details>
                </td>
            </tr></tbody>
        @endfor
    </table>
    <details id="yaml"><summary class="quiet">As YAML, for rowcall run</summary><pre>${mapping.yaml()}</pre></details>
@endif
