// A fold is a <details data-fetch>. It fetches its content when it opens, and keeps it up to date while it stays open.
import { controlsIn, defaultOf, isCheckable, setState, stateOf } from "../commands.js";
import { _ } from "../i18n.js";
import { all, create, emit, listen, on } from "../page.js";
import { isTouch, TEXT_BOX } from "../typing.js";
import { applyFilter } from "./filters.js";

// One action can arrive as several frames.
const DEBOUNCE_MS = 60;

/** Fetches a fold's content, one request at a time, until it is no longer `outdated`. */
export async function refresh(fold) {
  fold.outdated = fold.fetching;
  if (fold.fetching) return;
  const content = fold.lastElementChild;
  fold.fetching = true;
  const headers = new Headers(content.firstChild && fold.etag ? { "if-none-match": fold.etag } : {});
  const q = all("[data-query]", content).find((box) => box.closest("[data-fetch]") === fold)?.value;
  const url = `${document.body.dataset.page}/${fold.dataset.fetch}${q ? `?${new URLSearchParams({ q })}` : ""}`;
  const response = await fetch(url, { headers }).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => null) : null;
  if (fold.open && html !== null) {
    fold.etag = response?.headers.get("etag");
    if (!content.firstChild || html !== fold.html) await show(content, html);
    fold.html = html;
  } else if (fold.open && !content.firstChild) {
    fold.etag = fold.html = null;
    content.textContent = _("This did not arrive. Close it and open it again.");
  }
  fold.fetching = false;
  if (fold.open && (fold.outdated || (response?.status === 304 && !content.firstChild))) refresh(fold);
}

// A morph may reuse one character's control for another, so a control is identified by what it stands for.
export function identityOf(control) {
  const { form, name, value } = control;
  // A form that is fetched again in another language is still the same form.
  const fields = JSON.stringify({ ...JSON.parse(form?.dataset.with ?? "{}"), language: null });
  return [form?.dataset.command, fields, name, isCheckable(control) && value].join();
}

const WORDS_BOX = ":is(textarea, input:not([type]), [type=text], [type=search]):not([readonly], :disabled)";

/** Gives the focus to the box that a fold starts with, and the letters that were typed while it was on its way. */
function focusFirstBox(fold) {
  const [content, focused] = [fold.lastElementChild, document.activeElement];
  const controls = all("input, select, textarea, button, summary, a[href]", content);
  const asked = content.querySelector("[data-autofocus]");
  const box = asked ?? controls.find((control) => control.getClientRects().length);
  // Safari gives a pressed control's focus to the panel around it.
  const isWaiting = focused === fold.firstElementChild || focused.contains(fold);
  if (!box?.matches(WORDS_BOX) || (asked ? focused.matches(TEXT_BOX) : !isWaiting || focused === document.body)) return;
  // An on-screen keyboard would cover what there is to tap.
  if (isTouch() && !fold.typed && (!asked || content.querySelector(box.dataset.filter ?? ":not(*)"))) return;
  box.focus({ preventScroll: !asked });
  if (!fold.typed) return;
  box.value += fold.typed;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  if (box.dataset.filter) applyFilter(box);
}

on("keydown", "[data-fetch][open] > summary:has(+ :empty)", (summary, event) => {
  const fold = summary.closest("details");
  if (event.key.length > 1 || event.ctrlKey || event.metaKey || event.altKey) return;
  fold.typed = ((fold.typed ?? "") + event.key).trimStart();
  if (fold.typed) event.preventDefault();
});

/** Puts new HTML into a fold, keeping what the person has changed in its controls. */
async function show(content, html) {
  // htmx would move the focus to an `autofocus` control after every swap, wherever the person is typing by then.
  const fresh = create("template", { innerHTML: html });
  for (const control of all("[autofocus]", fresh.content)) {
    control.autofocus = false;
    control.dataset.autofocus = "";
  }
  const swap = { target: content, sourceElement: content };
  if (!content.firstElementChild) {
    content.addEventListener("htmx:after:swap", () => focusFirstBox(content.parentElement), { once: true });
    return htmx.swap({ ...swap, text: fresh.innerHTML, swap: "innerHTML" });
  }
  const ownControls = () =>
    controlsIn(content).filter((control) => control.closest("[data-fetch]") === content.parentElement);
  const changes = new Map();
  for (const control of ownControls()) {
    const state = stateOf(control);
    if (state !== defaultOf(control)) changes.set(identityOf(control), { state, tickedAt: control.tickedAt });
  }
  const restore = () => {
    for (const control of ownControls()) {
      const { state = defaultOf(control), tickedAt } = changes.get(identityOf(control)) ?? {};
      setState(control, state);
      control.tickedAt = tickedAt;
      if (control.dataset.filter && control.value) applyFilter(control);
    }
  };
  content.addEventListener("htmx:after:swap", restore, { once: true });
  emit("fold:changing", { content, fresh: fresh.content });
  await htmx.swap({ ...swap, text: fresh.innerHTML, swap: "innerMorph" });
}

function toggled(fold, event) {
  if (event.target !== fold) return;
  if (fold.open) return refresh(fold);
  fold.typed = "";
  fold.lastElementChild.replaceChildren();
}
// A toggle does not bubble.
on("toggle", "[data-fetch]", toggled, { capture: true });
// A search box whose words the server looks for, in a list that is too long to send whole.
on("input", "[data-query]", (box) => refresh(box.closest("[data-fetch]")));
// Opening a fold is what loads this module.
for (const fold of all("[data-fetch][open]")) refresh(fold);

const liveFolds = () => all("[data-fetch][open]:not([data-static])");
let timer = null;

/** A fold in a panel that is out of sight waits until the panel is shown. */
function refreshVisible() {
  for (const fold of liveFolds()) if (fold.outdated && fold.offsetParent) refresh(fold);
}

function tableChanged() {
  for (const fold of liveFolds()) fold.outdated = true;
  if (timer) return;
  timer = setTimeout(() => {
    timer = null;
    refreshVisible();
  }, DEBOUNCE_MS);
}

listen("htmx:ws:after:message:incoming", ({ message }) => message.data.startsWith("{") || tableChanged());
listen("done", ({ element }) => {
  if ("closesFold" in element.dataset) element.closest("[data-fetch]")?.removeAttribute("open");
  tableChanged();
});
listen("panel", refreshVisible);
