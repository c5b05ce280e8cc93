// The tracker's ticks. Its shortcuts load with the first key, and the GM's tools with the first fight.
import { setState, tickedIds } from "../core/commands.js";
import { all, byId, dismiss, emit, listen, load, on, onRender } from "../core/page.js";
import { focusIn, isShown, showPanel } from "../core/screen.js";
import { shortcuts } from "../core/typing.js";

export const boxes = () => all("#tracker [data-tick]");
const weapons = new Map();
const attacker = (select) => JSON.parse(select.form.dataset.with).character;
let ticksUsed = false;
let lastTurn = null;

export function untick(ids) {
  for (const box of boxes()) if (!ids || ids.includes(box.value)) box.checked = box.autoTicked = false;
}

/** Ticks combatants on the person's behalf, until the person ticks someone. */
export function autoTick(ids) {
  for (const box of boxes()) if (ids.includes(box.value) && !box.checked) box.checked = box.autoTicked = true;
}

on("input", "[data-tick], .chips input", (box, { isTrusted }) => {
  box.autoTicked = ticksUsed = false;
  // With no map, what can be done to a portrait is in the panel.
  if (isTrusted && box.closest("#tracker") && !isShown("map")) showPanel("fight");
  if (box.closest("#tracker")) for (const other of boxes()) if (other.autoTicked) untick([other.value]);
});

// "Whoever is acting" is settled as the form is begun, since the turn may pass before it is sent.
on("focusin", "[data-or-active] input", (input) => {
  ticksUsed = false;
  autoTick(tickedIds(input, true));
});

listen("done", ({ element }) => {
  if (element.dataset.ticked && !element.closest("[data-own-targets]")) ticksUsed = true;
});
listen("done:next_turn", () => untick());

// New opponents are ticked for the next fight, unless they have joined this one.
listen("done:add_opponents", ({ reply }) => {
  for (const id of byId("order") ? [] : reply.character_ids) byId(`picked-${id}`).checked = true;
});

on("change", ".attack .row > select", (select) => weapons.set(attacker(select), select.value));

onRender(() => {
  // Ticks last for one turn, whoever ends it. A GM's unused ones stay, since the GM also acts between turns.
  const { turn } = byId("turn").dataset;
  if (turn !== lastTurn && (ticksUsed || !byId("toolbar"))) untick();
  // An offer to overrule was for the turn in which it was refused.
  if (turn !== lastTurn) dismiss("overrule");
  lastTurn = turn;
  // The ticks for one fight must not bring its characters into the next, whoever starts it.
  if (byId("order")) document.querySelector(".picks")?.reset();
  for (const select of all(".attack .row > select")) setState(select, weapons.get(attacker(select)));
});

shortcuts.o = { run: () => focusIn("fight", "opponents") };
for (const key of "njkas") {
  const run = () => load("tracker/keys").then(() => emit("tracker:key", key));
  shortcuts[key] = { run, repeats: "jk".includes(key) };
}
