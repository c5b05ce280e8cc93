// What is in view: the tab, the title, and the pause over everything.
import { byId, kept, on, onRender } from "./page.js";
import { dismiss } from "./toasts.js";

const title = document.title;
let turn = null;
let paused = false;
let focused = null;

export function go(tab) {
  document.body.dataset.tab = tab;
  // A wide screen always shows the story and the sheets, and keeps its side panel meanwhile.
  if (!["story", "sheets"].includes(tab)) document.body.dataset.side = tab;
  dismiss("glimpse");
  for (const button of document.querySelectorAll(".tabs button")) {
    button.ariaCurrent = button.dataset.go === tab ? "true" : null;
  }
}

on("click", "[data-go]", (button) => {
  go(button.dataset.go);
  kept.set("tab", button.dataset.go);
  showActing();
});

function showActing() {
  document.querySelector(".combatant.active")?.scrollIntoView({ block: "nearest" });
}

// A newcomer starts where the next step is: the invite for a GM alone, a character for a player with none.
go("fight");
if (kept.get("tab")) go(kept.get("tab"));
else if (byId("seats")?.children.length === 1 && !byId("order")) go("people");
else go(!byId("roster") || byId("invite") || document.querySelector("#roster .yours") ? "story" : "sheets");

function cover() {
  byId("play").inert = paused && !document.body.matches(".behind");
  if (byId("look-behind")) byId("look-behind").textContent = byId("play").inert ? "Look behind the pause" : "Cover the table again";
}

on("click", "#look-behind", () => {
  document.body.classList.toggle("behind");
  cover();
});

onRender(() => {
  const dialog = byId("paused");
  if (turn !== byId("turn").dataset.turn) showActing();
  turn = byId("turn").dataset.turn;
  document.title = [dialog ? "Paused" : byId("turn").dataset.nudge, title].filter(Boolean).join(" · ");
  if (paused === Boolean(dialog)) return cover();
  paused = !paused;
  if (paused) focused = document.activeElement;
  document.body.classList.remove("behind");
  dismiss("glimpse");
  for (const toast of byId("toasts").children) toast.hidden = paused;
  cover();
  (dialog ?? byId("unfinished") ?? focused)?.focus();
});
