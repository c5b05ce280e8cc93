// What the browser adds to the log: local times, the tumble of new dice, and a glimpse while it is out of sight.
import { announceEntry } from "./announcer.js";
import { byId, onRender } from "./page.js";
import { dismiss, toast } from "./toasts.js";

const NIGHTS_APART_SECONDS = 6 * 3600;
const MOST_ANNOUNCED = 5;
const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat([], { dateStyle: "full" });
const seen = new Set([...byId("log").children].map(({ id }) => id));

// Added here, and not by the server, so that one rendering of a message serves everyone.
function offerDeleting(entry, time) {
  const own = entry.dataset.seat === document.body.dataset.seat && !entry.matches(".roll");
  const gm = byId("invite");
  if (!own && !gm) return;
  time.insertAdjacentHTML("afterend", '<button type="button" class="plain delete" aria-label="Delete" title="Delete"><i class="icon trash"></i></button>');
}

function date(entry, time) {
  const at = new Date(time.dataset.at * 1000);
  time.textContent = clock.format(at);
  time.title = calendar.format(at);
  const before = entry.previousElementSibling?.querySelector("time");
  if (time.dataset.at - before?.dataset.at >= NIGHTS_APART_SECONDS) entry.dataset.night = time.title;
}

/** The entries at the end that were not there before. Older ones, fetched by scrolling, are not news. */
function news() {
  const fresh = [];
  for (let entry = byId("log").lastElementChild; entry?.id && !seen.has(entry.id); entry = entry.previousElementSibling) fresh.unshift(entry);
  for (const { id } of byId("log").children) seen.add(id);
  return fresh.filter((entry) => entry.matches(".entry")).slice(-MOST_ANNOUNCED);
}

function glimpse(entry) {
  document.body.dataset.unread = "";
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  for (const control of copy.querySelectorAll(".rulings, button")) control.remove();
  toast(copy, { key: "glimpse", kind: "glimpse" });
}

onRender(() => {
  for (const time of document.querySelectorAll("#log time:empty")) {
    date(time.closest(".entry"), time);
    offerDeleting(time.closest(".entry"), time);
  }
  for (const entry of news()) {
    entry.classList.add("fresh");
    // Or its dice would tumble again each time that the panel is shown.
    setTimeout(() => entry.classList.remove("fresh"), 900);
    // The pause reads out its own talk.
    if (!byId("paused")) announceEntry(entry);
    if (!byId("log").offsetParent && !entry.matches(".notice:not(:has(.verdict))")) glimpse(entry);
  }
});

// Whoever has just spoken or rolled wants to see it.
document.addEventListener("done", ({ detail: { type, reply } }) => {
  if (type === "say" || type === "roll" || "total" in reply) byId("scroll").scrollTop = 0;
});

document.addEventListener("pointerdown", () => dismiss("glimpse"));
