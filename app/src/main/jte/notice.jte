@param String message
@param boolean good = false
<ul class="notices"><li class="${good ? "in_sync" : "error"}"><span>${message}</span></li></ul>
