// The story so far: asks the server as the form changes, and writes times as they are here.
import { byId, on, onRender } from "../page.js";

const TYPING_MS = 250;
const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat([], { dateStyle: "medium" });
let latest = 0;
let typing;

function date(within) {
  for (const time of within.querySelectorAll("[data-time]:empty")) time.textContent = clock.format(time.dataset.time * 1000);
  for (const day of within.querySelectorAll("[data-day]")) {
    day.append(` · ${calendar.format(day.dataset.day * 1000)}`);
    delete day.dataset.day;
  }
}

/** The server's own HTML, or null once the reason has been shown. */
async function fetched(path) {
  const response = await fetch(`${document.body.dataset.page}/story/${path}`).catch(() => null);
  const status = byId("so-far-status");
  if (!status) return null;
  if (!response?.ok) {
    status.textContent = (await response?.json().catch(() => null))?.detail ?? "The server did not answer. Try again.";
    return null;
  }
  const { content } = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
  date(content);
  return content;
}

async function show(more) {
  const [form, results, status] = ["form", "results", "status"].map((name) => byId(`so-far-${name}`));
  if (!form) return;
  const { shown, ...asked } = Object.fromEntries(new FormData(form));
  for (const part of form.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.includes(shown);
  form.elements.night.options[0].text = shown === "recap" ? "The latest night" : "All nights";
  byId("so-far-download").search = new URLSearchParams({ night: asked.night, latest: shown === "recap", zone: clock.resolvedOptions().timeZone });

  const mine = ++latest;
  results.ariaBusy = "true";
  const found = await fetched(`${shown}?${new URLSearchParams({ ...asked, before: more?.dataset.before ?? "" })}`);
  if (mine !== latest) return;
  results.ariaBusy = "false";
  if (!found) return;
  const heading = found.querySelector("[data-night]");
  if (more && heading && results.querySelector(`[data-night="${heading.dataset.night}"]`)) heading.remove();
  const first = found.querySelector("summary");
  if (more) more.replaceWith(found);
  else results.replaceChildren(found);
  if (more) first?.focus();
  const count = results.querySelectorAll(".hit").length;
  status.textContent = count ? `${count}${results.querySelector("[data-before]") ? " and more" : ""} found, newest first.` : "";
}

onRender(() => {
  const form = byId("so-far-form");
  // An attribute, since fetching the form again morphs it, which takes this away with the dates.
  if (!form || form.hasAttribute("data-begun")) return;
  form.toggleAttribute("data-begun");
  date(form);
  show();
});

on("input", "#so-far-form", (_, { target }) => {
  clearTimeout(typing);
  typing = setTimeout(show, target.name === "q" ? TYPING_MS : 0);
});
on("submit", "#so-far-form", () => show());
on("click", "#so-far-results [data-before]", show);

on("click", "[data-around]:not([open]) > summary", async ({ parentElement: fold }) => {
  const found = await fetched(`around/${fold.dataset.around}`);
  if (found) fold.lastElementChild.replaceChildren(found);
});

function forget(id) {
  for (const copy of document.querySelectorAll(`#so-far-results [data-entry="${CSS.escape(id)}"]`)) copy.remove();
}

document.addEventListener("done:delete_entry", ({ detail: { element } }) => {
  forget(element.closest("[data-entry]")?.dataset.entry ?? "");
});

// What anyone deletes from the log leaves these results too.
new MutationObserver((changes) => {
  for (const { id } of changes.flatMap((change) => [...change.removedNodes])) {
    if (id?.startsWith("entry-") && !byId(id)) forget(id.replace("entry-", ""));
  }
}).observe(byId("log"), { childList: true });

// What anyone undoes or redoes changes these results too.
new MutationObserver((changes) => {
  if (changes.some(({ target, oldValue }) => target.matches(".undone") !== /\bundone\b/.test(oldValue))) show();
}).observe(byId("log"), { subtree: true, attributeFilter: ["class"], attributeOldValue: true });

document.addEventListener("done:begin_night", () => byId("so-far-fold").dispatchEvent(new Event("toggle")));
