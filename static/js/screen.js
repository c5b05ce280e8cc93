// What is in view: the tab on a narrow screen, and the pause over everything.
import { byId, on, onRender } from "./page.js";
import { dismiss } from "./toasts.js";

const title = document.title;
let paused = false;
let focused = null;

function go(tab) {
  document.body.dataset.tab = tab;
  dismiss("glimpse");
  for (const button of document.querySelectorAll(".tabs button")) {
    button.ariaCurrent = button.dataset.go === tab ? "true" : null;
  }
}

on("click", "[data-go]", (button) => go(button.dataset.go));

// A newcomer starts where the next step is: the invite for a GM alone, a character for a player with none.
if (byId("seats").children.length === 1) go("people");
else go(byId("invite") || document.querySelector("#roster .yours") ? "story" : "sheets");

onRender(() => {
  const dialog = byId("paused");
  if (paused === Boolean(dialog)) return;
  paused = !paused;
  if (paused) focused = document.activeElement;
  byId("play").inert = byId("toasts").hidden = paused;
  document.title = paused ? `Paused · ${title}` : title;
  (dialog ?? focused)?.focus();
});
