@import dev.rowcall.internal.web.Views
@param String label
<span class="verdict ${label}">${Views.words(label)}</span>
