// Not a module, so that it runs if the modules fail.
const notice = document.getElementById("fallback");
if (!document.body.dataset.started) notice.classList.add("failed");
if (notice.offsetHeight) notice.appendChild(document.createElement("script")).src = notice.dataset.script;
