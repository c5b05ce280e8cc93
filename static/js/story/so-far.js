// The story so far: search, recap and dice.
// It fetches results as the form changes, and shows their times as local times.
import { _, dateLang, ngettext } from "../core/i18n.js";
import { all, byId, create, listen, on, onRender } from "../core/page.js";

const TYPING_MS = 250;
const timeFormat = new Intl.DateTimeFormat(dateLang, { timeStyle: "short" });
const dateFormat = new Intl.DateTimeFormat(dateLang, { dateStyle: "medium" });
let latestRequest = 0;
let typingTimer;

function showLocalTimes(root) {
  for (const time of root.querySelectorAll("[data-time]:empty")) {
    time.textContent = timeFormat.format(time.dataset.time * 1000);
  }
  for (const day of root.querySelectorAll("[data-day]")) {
    day.append(` · ${dateFormat.format(day.dataset.day * 1000)}`);
    delete day.dataset.day;
  }
}

/** Fetches a part of the story as a fragment. On failure, shows why and returns null. */
async function fetchHtml(path) {
  const response = await fetch(`${document.body.dataset.page}/story/${path}`).catch(() => null);
  const status = byId("so-far-status");
  if (!status) return null;
  if (!response?.ok) {
    status.textContent =
      (await response?.json().catch(() => null))?.detail ?? _("The server did not answer. Try again.");
    return null;
  }
  const { content } = create("template", { innerHTML: await response.text() });
  showLocalTimes(content);
  return content;
}

/** @type {(form: any) => Record<string, any>} */
const formValues = (form) => Object.fromEntries(new FormData(form));

async function showResults(moreButton) {
  const [form, results, status] = ["form", "results", "status"].map((name) => byId(`so-far-${name}`));
  if (!form) return;
  const { shown, ...query } = formValues(form);
  for (const part of form.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.includes(shown);
  form.elements.night.options[0].text = shown === "recap" ? _("The latest night") : _("All nights");
  byId("so-far-download").search = new URLSearchParams({
    night: query.night,
    latest: String(shown === "recap"),
    zone: timeFormat.resolvedOptions().timeZone,
  }).toString();

  const request = ++latestRequest;
  results.ariaBusy = "true";
  const found = await fetchHtml(
    `${shown}?${new URLSearchParams({ ...query, before: moreButton?.dataset.before ?? "" })}`,
  );
  if (request !== latestRequest) return;
  results.ariaBusy = "false";
  if (!found) return;
  const heading = found.querySelector("[data-night]");
  if (moreButton && heading && results.querySelector(`[data-night="${heading.dataset.night}"]`)) heading.remove();
  const first = found.querySelector("summary");
  if (moreButton) moreButton.replaceWith(found);
  else results.replaceChildren(found);
  if (moreButton) first?.focus();
  const count = results.querySelectorAll(".hit").length;
  const summary = results.querySelector("[data-before]")
    ? ngettext("{count} and more found, newest first.", "{count} and more found, newest first.", count)
    : ngettext("{count} found, newest first.", "{count} found, newest first.", count);
  status.textContent = count ? summary : "";
}

onRender(() => {
  const form = byId("so-far-form");
  // The flag is an attribute, so that a morph of the form removes it along with the local dates.
  if (!form || form.hasAttribute("data-begun")) return;
  form.toggleAttribute("data-begun");
  showLocalTimes(form);
  showResults();
});

on("input", "#so-far-form", (_form, { target }) => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(showResults, target.name === "q" ? TYPING_MS : 0);
});
on("submit", "#so-far-form", () => showResults());
on("click", "#so-far-results [data-before]", showResults);

on("click", "[data-around]:not([open]) > summary", async ({ parentElement: fold }) => {
  const found = await fetchHtml(`around/${fold.dataset.around}`);
  if (found) fold.lastElementChild.replaceChildren(found);
});

function removeResult(id) {
  for (const copy of all(`#so-far-results [data-entry="${CSS.escape(id)}"]`)) copy.remove();
}

listen("done:delete_entry", ({ element }) => {
  removeResult(element.closest("[data-entry]")?.dataset.entry ?? "");
});

// What anyone deletes from the log leaves these results too.
new MutationObserver((changes) => {
  const removed = changes.flatMap((change) => [...change.removedNodes]).filter((node) => node instanceof Element);
  for (const { id } of removed) {
    if (id.startsWith("entry-") && !byId(id)) removeResult(id.replace("entry-", ""));
  }
}).observe(byId("log"), { childList: true });

// What anyone undoes or redoes changes these results too.
new MutationObserver((changes) => {
  const undoneChanged = ({ target, oldValue }) => target.matches(".undone") !== /\bundone\b/.test(oldValue);
  if (changes.some(undoneChanged)) showResults();
}).observe(byId("log"), { subtree: true, attributeFilter: ["class"], attributeOldValue: true });

listen("done:begin_night", () => byId("so-far-fold").dispatchEvent(new Event("toggle")));
