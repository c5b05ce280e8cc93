// What follows a change to the table, on screen and for a screen reader.
import { _, dateLang } from "./i18n.js";
import { all, byId, create, dismiss, isDisplay, listen, on, onRender, toast } from "./page.js";
import { isGm, isSecondWindow } from "./screen.js";

let lastFocus = null;
on("focusin", "*", (control) => (lastFocus = { control, panel: control.closest(".panel") }));

/** When a control is swapped away, the focus stays in its panel. */
function keepFocus() {
  if (document.activeElement === document.body && lastFocus?.control.isConnected === false) {
    lastFocus.panel?.focus({ preventScroll: true });
  }
}

function showTitle() {
  const status = byId("paused") ? _("Paused") : dueText();
  document.title = [status, byId("title").textContent, "Storytable"].filter(Boolean).join(" · ");
}

/** What the fight wants from this seat, if anything. */
export const dueText = () =>
  ({ turn: _("Your turn"), initiative: _("Roll initiative"), next: _("On deck") })[byId("turn").dataset.due];

let paused = false;
let focusBeforePause = null;

function coverTable() {
  const covered = paused && !document.body.matches(".behind");
  byId("play").inert = covered;
  byId("look-behind")?.replaceChildren(covered ? _("Look behind the pause") : _("Cover the table again"));
}

on("click", "#look-behind", () => {
  document.body.classList.toggle("behind");
  coverTable();
});

function showPause() {
  if (paused === Boolean(byId("paused"))) return coverTable();
  paused = !paused;
  if (paused) focusBeforePause = document.activeElement;
  document.body.classList.remove("behind");
  dismiss("glimpse");
  for (const box of all("#toasts > *")) box.hidden = paused;
  coverTable();
  // The pause is an alert dialog, so only its end needs announcing.
  if (paused) return byId("paused").focus();
  announce(_("Play goes on."));
  // What was being written in the pause must not run on into a box with a name on it.
  if (!lastFocus?.control.matches("#paused input, .unsent")) focusBeforePause?.focus();
}

/** Tells a screen reader, whichever panel is in view. */
function announce(textContent) {
  const line = byId("announcer").appendChild(create("p", { textContent }));
  setTimeout(() => line.remove(), 5000);
}

// A roll asked for, a check-in, a handout.
const prompts = () => all(".ask.yours, #urgent .check-in");
const promptId = (prompt) => prompt.id || prompt.dataset.id;
let knownPrompts = prompts().map(promptId);

function announcePrompts() {
  for (const prompt of prompts()) {
    if (!knownPrompts.includes(promptId(prompt))) announce(prompt.querySelector("p")?.textContent);
  }
  knownPrompts = prompts().map(promptId);
}

let announcedTurn = null;

function announceTurn() {
  const { due, turn } = byId("turn").dataset;
  const name = document.querySelector("#turn bdi")?.textContent;
  const others = [name && _("{name}’s turn", { name }), dueText()].filter(Boolean).join(". ");
  const text = due === "turn" ? _("Your turn: {name}", { name }) : others;
  if (announcedTurn !== null && announcedTurn !== turn + text && text) announce(text);
  announcedTurn = turn + text;
}

const NIGHTS_APART_SECONDS = 6 * 3600;
const MAX_ANNOUNCED = 5;
const timeFormat = new Intl.DateTimeFormat(dateLang, { timeStyle: "short" });
const dateFormat = new Intl.DateTimeFormat(dateLang, { dateStyle: "full" });
const knownEntries = new Set(all("#log > *").map(({ id }) => id));

/** Adds the local time and the buttons, so that one rendering of a log entry serves everyone. */
function completeEntry(time) {
  const entry = time.closest(".entry");
  const at = new Date(time.dataset.at * 1000);
  time.textContent = timeFormat.format(at);
  time.title = dateFormat.format(at);
  const before = entry.previousElementSibling?.querySelector("time");
  if (time.dataset.at - before?.dataset.at >= NIGHTS_APART_SECONDS) entry.dataset.night = time.title;
  const add = (name, icon, title) => {
    const button = create("button", { type: "button", className: `plain ${name}`, ariaLabel: title, title });
    button.append(create("i", { className: `icon ${icon}` }));
    time.after(button);
    return button;
  };
  const isOwnMessage = entry.dataset.seat === document.body.dataset.seat && !entry.matches(".roll, :has(.final)");
  if (isGm() || isOwnMessage) add("delete", "trash", _("Delete"));
  if (!isDisplay && entry.matches(".roll:has(.lead .die), .blind:not(:has(.line))")) {
    add("again", "repeat", _("Roll again or save")).dataset.onUse = "saved_rolls/again";
  }
}

/** Older entries, fetched by scrolling, do not count. */
function newEntries() {
  const entries = all("#log > *");
  const added = entries.slice(entries.findLastIndex(({ id }) => !id || knownEntries.has(id)) + 1);
  for (const { id } of entries) knownEntries.add(id);
  return added.filter((entry) => entry.matches(".entry")).slice(-MAX_ANNOUNCED);
}

/** For when the log is out of sight. */
function previewEntry(entry) {
  document.body.dataset.unread = "";
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  for (const control of all(".rulings, button:not(.said *)", copy)) control.remove();
  toast(copy, { key: "glimpse", kind: "glimpse" });
}

function showLog() {
  for (const time of all("#log time:empty")) completeEntry(time);
  for (const entry of newEntries()) {
    entry.classList.add("fresh");
    // Or its dice would tumble again each time that the panel is shown.
    setTimeout(() => entry.classList.remove("fresh"), 900);
    // Who, what and the outcome, without the dice. The pause reads out its own talk.
    const parts = all(":scope > p, .author, header .tag, .purpose, .total, .verdict, .line > :is(bdi, b)", entry);
    if (!byId("paused")) announce(parts.map((part) => part.textContent.trim()).join(", "));
    if (!isSecondWindow && !byId("log").offsetParent && !entry.matches(".notice:not(:has(.verdict))"))
      previewEntry(entry);
  }
}

// Whoever has just spoken or rolled wants to see it.
listen("done", ({ type, reply }) => {
  if (type === "say" || type === "roll" || "total" in reply) byId("scroll").scrollTop = 0;
});
document.addEventListener("pointerdown", () => dismiss("glimpse"));

// The pause comes last, so that it covers the log entries that arrive with it.
for (const update of [keepFocus, showTitle, announcePrompts, announceTurn, showLog, showPause]) onRender(update);
