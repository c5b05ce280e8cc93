// All that a screen reader hears of play comes through here, once, whichever panel is in view.
import { byId, due, onRender } from "./page.js";

function announce(words) {
  const line = Object.assign(document.createElement("p"), { textContent: words });
  byId("announcer").append(line);
  setTimeout(() => line.remove(), 5000);
}

/** Who, what and how it came out. The dice and the sums stay in the log. */
export function announceEntry(entry) {
  const parts = entry.querySelectorAll(":scope > p, .author, header .tag, .purpose, .total, .verdict, .line > :is(bdi, b)");
  announce([...parts].map((part) => part.textContent.trim()).join(", "));
}

// A roll asked for, a check-in, a handout.
const prompts = () => [...document.querySelectorAll(".ask.yours, #urgent .check-in")];
const idOf = (prompt) => prompt.id || prompt.dataset.id;
let asked = prompts().map(idOf);
onRender(() => {
  for (const prompt of prompts()) if (!asked.includes(idOf(prompt))) announce(prompt.querySelector("p").textContent);
  asked = prompts().map(idOf);
});

let last = null;
let paused = false;
onRender(() => {
  // The pause is an alert dialog, which speaks for itself.
  if (paused && !byId("paused")) announce("Play goes on.");
  paused = Boolean(byId("paused"));
  const [nudge, { turn }] = [due(), byId("turn").dataset];
  const name = document.querySelector("#turn bdi")?.textContent;
  const words = nudge === "Your turn" ? `Your turn: ${name}` : [name && `${name}’s turn`, nudge].filter(Boolean).join(". ");
  if (last !== null && last !== turn + words && words) announce(words);
  last = turn + words;
});
