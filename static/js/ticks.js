// Who is ticked in the tracker or in a list of targets, in which order, and for how long.
import { byId, on, onRender } from "./page.js";

// The first one ticked is the first named, which the rules care about.
let count = 0;
let used = false;
export const inOrder = (boxes) => [...boxes].sort((a, b) => (a.tickedAt ?? 0) - (b.tickedAt ?? 0));
const trackerBoxes = () => [...byId("tracker").querySelectorAll("[data-tick]")];

/** The ticked boxes of the tracker, or of the list of targets, that the element belongs to. */
export const tickedBoxes = (element) => inOrder(element.closest(".arena").querySelectorAll("[data-tick]:checked"));

export function ticked(element, orActive) {
  const ids = tickedBoxes(element).map((box) => box.value);
  const active = document.querySelector(".combatant.active")?.dataset.id;
  return ids.length || !orActive || !active ? ids : [active];
}

export function untick(ids) {
  for (const box of trackerBoxes()) if (!ids || ids.includes(box.value)) box.checked = box.assumed = false;
}

/** Tick combatants on the person's behalf. These ticks give way as soon as the person ticks someone. */
export function assume(ids) {
  for (const box of trackerBoxes()) if (ids.includes(box.value) && !box.checked) box.checked = box.assumed = true;
}

on("input", "[data-tick], .chips input", (box) => {
  box.tickedAt = ++count;
  box.assumed = used = false;
  if (box.closest("#tracker")) for (const other of trackerBoxes()) if (other.assumed) untick([other.value]);
});

// "Whoever is acting" is settled as the form is begun, since the turn may pass before it is sent.
on("focusin", "[data-or-active] input", (input) => {
  used = false;
  assume(ticked(input, true));
});

// A form's own list of targets is for one move.
document.addEventListener("done", ({ detail: { element } }) => {
  if (!element.dataset.ticked) return;
  if (!element.closest("[data-own-targets]")) used = true;
  else for (const box of tickedBoxes(element)) box.checked = false;
});

// Targets last for one turn, whoever ends it. Only a GM's that are not used yet stay, since the GM also acts between turns.
let turn = null;
onRender(() => {
  const now = byId("turn").dataset.turn;
  if (now !== turn && (used || !byId("toolbar"))) untick();
  turn = now;
});
for (const type of ["next_turn", "previous_turn"]) document.addEventListener(`done:${type}`, () => untick());
