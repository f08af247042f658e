@import dev.rowcall.internal.history.Run
@import dev.rowcall.internal.web.Views
@param String name
@param String label = "Run"
<button type="button" hx-post="/job/run?name=${Views.encode(name)}" aria-label="${label}: ${name}">${label}</button>
