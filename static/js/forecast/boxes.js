// Keeps each forecast up to date while it is in sight. The server plays fights only while a request from here waits.
import { postJson } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import { loadStyle } from "../core/lazy/styles.js";
import { all, create, listen, on, onRender } from "../core/page.js";

const styled = loadStyle("forecast");

// Several boxes are often ticked in a row, and one action can arrive as several frames.
const DEBOUNCE_MS = 150;
// The first figures come soon, and then sharpen.
const FIRST_WAIT_SECONDS = 0.3;
const WAIT_SECONDS = 0.6;

/** For each box in sight: its question as JSON, its request if one is under way, and whether the table has changed. */
const inSight = new Map();
const shown = new WeakMap();
let timer = null;

const ticked = (name) => all(`#picks [name="${name}[]"]:checked`).map(({ value }) => value);

/** The same fields as the box's Start button would send. */
function questionOf({ dataset }) {
  if (dataset.forecast === "running") return { running: true };
  const who = dataset.saved ? { saved: dataset.saved } : { characters: ticked("characters") };
  return { ...who, surprised: ticked("surprised") };
}

async function show(box, html) {
  await styled;
  box.removeAttribute("aria-busy");
  if (shown.get(box) === html) return;
  shown.set(box, html);
  // A morph keeps the focus, and the folds that are open.
  await htmx.swap({ text: html, target: box, sourceElement: box, swap: "innerMorph" });
}

/** Asks until the forecast is done. Each request goes on from the last, or starts again if a sheet has changed. */
async function follow(box, watch) {
  watch.request = new AbortController();
  const { signal } = watch.request;
  for (let wait = FIRST_WAIT_SECONDS; !signal.aborted; wait = WAIT_SECONDS) {
    watch.outdated = false;
    const answer = await postJson(`${document.body.dataset.page}/forecast`, { ...questionOf(box), wait }, signal)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (signal.aborted) return;
    const problem = create("p", { className: "hint", textContent: _("The forecast did not arrive.") });
    await show(box, answer?.html ?? problem.outerHTML);
    if (answer?.done !== false) break;
  }
  if (signal.aborted) return;
  watch.request = null;
  if (watch.outdated) schedule();
}

function stop(watch) {
  watch.request?.abort();
  watch.request = null;
  watch.outdated = true;
}

function update() {
  timer = null;
  for (const [box, watch] of inSight) {
    const question = JSON.stringify(questionOf(box));
    if (document.hidden || question !== watch.question) stop(watch);
    if (document.hidden) continue;
    if (question !== watch.question) box.ariaBusy = "true";
    watch.question = question;
    if (watch.outdated && !watch.request) follow(box, watch);
  }
}

function schedule() {
  if (!timer) timer = setTimeout(update, DEBOUNCE_MS);
}

function tableChanged() {
  for (const watch of inSight.values()) watch.outdated = true;
  if (inSight.size) schedule();
}

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (inSight.has(target)) stop(inSight.get(target));
    if (isIntersecting) inSight.set(target, { outdated: true });
    else inSight.delete(target);
    if (!target.isConnected) observer.unobserve(target);
  }
  schedule();
});

onRender(() => {
  for (const box of all("[data-forecast]")) observer.observe(box);
});
on("change", "#picks", schedule);
document.addEventListener("visibilitychange", update);
listen("htmx:ws:after:message:incoming", ({ message }) => message.data.startsWith("{") || tableChanged());
// New opponents are ticked by a script, which fires no `change`.
listen("done", tableChanged);
