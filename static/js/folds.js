// Folds that fetch their content when they open, and follow the table for as long as they stay open.
import { controlsIn, defaultOf, isBox, setState, stateOf } from "./forms.js";

// One action can arrive as several frames.
const SETTLE_MS = 60;

/** Fetch a fold's content, one request at a time, until it is no longer `outdated`. */
async function fill(fold) {
  fold.outdated = fold.fetching;
  if (fold.fetching) return;
  const content = fold.lastElementChild;
  fold.fetching = true;
  const headers = content.firstChild && fold.tag ? { "if-none-match": fold.tag } : {};
  const response = await fetch(`${document.body.dataset.page}/${fold.dataset.fetch}`, { headers }).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => null) : null;
  if (fold.open && html !== null) {
    fold.tag = response.headers.get("etag");
    if (!content.firstChild || html !== fold.html) await show(content, html);
    fold.html = html;
  } else if (fold.open && !content.firstChild) {
    fold.tag = fold.html = null;
    content.textContent = "This did not arrive. Close it and open it again.";
  }
  fold.fetching = false;
  if (fold.open && (fold.outdated || (response?.status === 304 && !content.firstChild))) fill(fold);
}

// A morph may reuse one character's box for another, so what the person changed is found again by what it stands for.
const meaning = (control) => [control.form?.dataset.command, control.form?.dataset.with, control.name, isBox(control) && control.value].join();

async function show(content, html) {
  const swap = { text: html, target: content, sourceElement: content };
  if (!content.firstElementChild) return htmx.swap({ ...swap, swap: "innerHTML" });
  const own = () => controlsIn(content).filter((control) => control.closest("[data-fetch]") === content.parentElement);
  const changed = new Map(own().filter((control) => stateOf(control) !== defaultOf(control)).map((control) => [meaning(control), { state: stateOf(control), at: control.tickedAt }]));
  const restore = () => {
    for (const control of own()) {
      const { state = defaultOf(control), at } = changed.get(meaning(control)) ?? {};
      setState(control, state);
      control.tickedAt = at;
    }
  };
  content.addEventListener("htmx:after:swap", restore, { once: true });
  // htmx would move the focus to an `autofocus` control after every swap.
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const control of fresh.content.querySelectorAll("[autofocus]")) control.autofocus = false;
  await htmx.swap({ ...swap, text: fresh.innerHTML, swap: "innerMorph" });
}

// A toggle does not bubble.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.dataset.fetch) return;
    if (target.open) fill(target);
    else target.lastElementChild.replaceChildren();
  },
  { capture: true },
);

document.addEventListener("done", ({ detail: { element } }) => {
  if ("closesFold" in element.dataset) element.closest("[data-fetch]")?.removeAttribute("open");
});

// A fold in a panel that is out of sight waits until the panel is shown.
const following = () => [...document.querySelectorAll("[data-fetch][open]:not([data-static])")];
const catchUp = () => following().filter((fold) => fold.outdated && fold.offsetParent).forEach(fill);
let timer = null;

function tableChanged() {
  for (const fold of following()) fold.outdated = true;
  timer ??= setTimeout(() => {
    timer = null;
    catchUp();
  }, SETTLE_MS);
}

document.addEventListener("htmx:ws:after:message:incoming", ({ detail: { message } }) => message.data.startsWith("{") || tableChanged());
document.addEventListener("done", tableChanged);
document.addEventListener("panel", catchUp);
