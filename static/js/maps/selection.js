// Which tokens are selected here, and which are targets. A target is whoever is ticked in the tracker.

import { inTickOrder } from "../core/commands.js";
import { byId, listen, on, onRender } from "../core/page.js";
import "../sheets/targets.js";
import { bringIntoView } from "./camera.js";
import { scene, tokens, watch } from "./records.js";

export const selected = new Set();
export let targets = new Set();
const [selectionListeners, pickListeners] = [[], []];

export const onSelect = (handle) => selectionListeners.push(handle);
/** Calls `handle` after the person has picked a token to act on, which a drag does not count as. */
export const onPick = (handle) => pickListeners.push(handle);
export const selection = () => [...selected].flatMap((id) => tokens.get(id) ?? []);

function changed() {
  for (const handle of selectionListeners) handle();
}

// A player picks targets only on their own turn.
const targetBoxes = (selector) => document.querySelectorAll(`#tracker:has(#toolbar, .actions) ${selector}`);
const ticks = () => inTickOrder(targetBoxes("[data-tick]:checked"));

export function select(ids) {
  selected.clear();
  for (const id of ids) selected.add(id);
  changed();
}

function tick(box, checked) {
  if (!box || box.checked === checked) return;
  box.checked = checked;
  for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Ticks these, in this order, and nobody else. */
export function setTargets(ids) {
  for (const box of ticks()) tick(box, ids.includes(box.value));
  for (const id of ids) tick(targetBoxes(`#tick-${id}`)[0], true);
}

export const untarget = (id) => setTargets([...targets].filter((other) => other !== id));

export const actingToken = () => [...tokens.values()].find(({ active }) => active);
const isOpponent = (token) => Boolean(token?.npc && !token.ally);

/** Whether someone is on the other side from whoever is acting. */
function isFoe(id) {
  return tokens.has(id) && isOpponent(tokens.get(id)) !== isOpponent(actingToken());
}

/** Selects a token, and makes it a target or, if it was one, no longer.
 * Foes add up as targets, but never as a selection, which a drag would move as one.
 * Whoever is acting is not made a target, and leaves the targets as they are. */
export function selectAndTarget({ id, active }, adding) {
  const removing = (adding ? selected : targets).has(id);
  select(adding ? [...selected, id].filter((other) => !removing || other !== id) : [id]);
  const kept = [...targets].filter((other) => adding || (isFoe(id) && isFoe(other)));
  if (!active && removing) untarget(id);
  else if (!active) setTargets([...kept, id]);
  for (const handle of pickListeners) handle();
}

export function clearSelection() {
  select([]);
  setTargets([]);
}

function readTicks() {
  const ids = ticks().map((box) => box.value);
  if (ids.join() === [...targets].join()) return;
  targets = new Set(ids);
  changed();
}

const isMapShown = () => scene && byId("map").offsetParent;
const goTo = (id) => tokens.has(id) && scene.kind !== "mood" && bringIntoView(tokens.get(id));

// A tick that the person makes also selects, as a tap on the token would. Its card then opens.
on("change", "#tracker [data-tick]", ({ value, checked }, { isTrusted }) => {
  readTicks();
  if (!isTrusted || !isMapShown()) return;
  if (!checked) return selected.has(value) && select([...targets].slice(-1));
  goTo(value);
  // The Fight panel's own tools work on any mix of ticks.
  if (byId("acting")?.offsetParent || byId("toolbar")?.offsetParent) return select([value]);
  untarget(value);
  selectAndTarget({ id: value, active: byId(`combatant-${value}`).matches(".active") });
});
// Between their turns a player has no boxes to tick.
on("click", "#tracker:not(:has(#toolbar, .actions)) .combatant", ({ dataset: { id } }, { target }) => {
  if (!isMapShown() || target.closest("button, input")) return;
  goTo(id);
  selectAndTarget({ id, active: false });
});
onRender(() => {
  readTicks();
  const isThere = (id) => tokens.has(id) || byId(`combatant-${id}`);
  if (![...selected].every(isThere)) select([...selected].filter(isThere));
});
// The tracker clears its ticks after some commands, which fires nothing.
listen("done", () => queueMicrotask(readTicks));

watch("token", (ids) => {
  if ([...selected].some((id) => ids.has(id))) select([...selected].filter((id) => tokens.has(id)));
});
