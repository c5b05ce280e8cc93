// Code that only some evenings use is loaded when an element with `data-needs` first names it.
import { onRender } from "./page.js";

const loading = new Map();
const loaded = new Set();

function load(name) {
  if (!loading.has(name)) loading.set(name, import(`./${name}.js`).then(() => loaded.add(name), () => loading.delete(name)));
  return loading.get(name);
}

onRender(() => {
  for (const element of document.querySelectorAll("[data-needs]")) load(element.dataset.needs);
});

// Journal text that a closed tab left unsaved does not wait for the journal to be opened.
try {
  if (Object.keys(localStorage).some((key) => key.startsWith(`draft-${document.body.dataset.seat}-`))) load("journal/unsaved");
} catch {
  // Storage is blocked, so nothing was left.
}

// On a slow line a form or a button can be used before its code has come. What was done there is then done again.
for (const [type, selector] of Object.entries({ change: "[data-needs]", submit: "[data-needs]", click: "button[data-needs]" })) {
  const hold = async (event) => {
    const name = event.target.closest(selector)?.dataset.needs;
    if (!name || loaded.has(name)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    await load(name);
    if (loaded.has(name)) event.target.dispatchEvent(new event.constructor(type, event));
  };
  document.addEventListener(type, hold, { capture: true });
}
