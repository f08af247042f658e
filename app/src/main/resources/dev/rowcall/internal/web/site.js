// The token is in a cookie by now, and should not stay in the address bar or the history.
const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

// A failed request leaves the page as it was, and says why.
const trouble = document.getElementById("trouble");
document.addEventListener("htmx:responseError", event => (trouble.innerHTML = event.detail.xhr.responseText));
document.addEventListener("htmx:sendError", () => {
  trouble.innerHTML = '<ul class="notices"><li class="error">The server does not answer. Is it still running?</li></ul>';
});

// Ticks outlive paging and filters, so they are kept here and not in the rows.
const picks = new Set();
function showPicks() {
  document.querySelectorAll("[data-pick]").forEach(box => {
    const wholeTable = box.dataset.pick.includes(":") && picks.has(box.dataset.pick.split(":")[0]);
    box.checked = wholeTable || picks.has(box.dataset.pick);
    box.disabled = wholeTable;
  });
  const rows = [...picks].filter(pick => pick.includes(":") && !picks.has(pick.split(":")[0])).length;
  const tables = [...picks].filter(pick => !pick.includes(":")).length;
  const count = (number, noun) => (number ? [`${number} ${noun}${number > 1 ? "s" : ""}`] : []);
  const label = document.getElementById("picked");
  if (label) {
    label.textContent = picks.size
      ? `Ticked: ${[...count(tables, "table"), ...count(rows, "row")].join(" and ")}`
      : "Nothing is ticked, so the script repairs everything.";
  }
}

// While capturing, so that the form is sent with what this sets.
document.addEventListener("change", ({target}) => {
  if (target.dataset.pick) {
    picks[target.checked ? "add" : "delete"](target.dataset.pick);
    document.getElementById("script").replaceChildren();
    showPicks();
  } else if (target.dataset.ticks) {
    document.getElementById(target.dataset.ticks).checked = target.value !== "";
  }
}, true);

document.addEventListener("htmx:configRequest", ({detail}) => {
  if (detail.elt.id === "picks") {
    picks.forEach(pick => detail.formData.append("pick", pick));
  }
});

// What the user has opened stays open when its part of the page is replaced.
let opened = [];
document.addEventListener("htmx:beforeSwap", ({detail}) => {
  opened = [...document.querySelectorAll("details[id][open]")].map(details => details.id);
  if (!detail.isError) {
    trouble.replaceChildren();
  }
});
document.addEventListener("htmx:afterSettle", () => {
  opened.forEach(id => document.getElementById(id)?.setAttribute("open", ""));
  showPicks();
});
showPicks();
