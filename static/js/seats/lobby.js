// A double tap on Join would make two seats.
let submitted = 0;
document.addEventListener("submit", (event) => {
  if (Date.now() - submitted < 3000) event.preventDefault();
  else submitted = Date.now();
});

// Back would otherwise ask to send the form again that led to this page.
const { reloadAs } = document.querySelector("[data-reload-as]")?.dataset ?? {};
if (reloadAs) history.replaceState(null, "", reloadAs);
