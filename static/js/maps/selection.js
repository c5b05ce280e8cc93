// Which tokens are selected here, and which are targets. A target is whoever is ticked in the tracker.

import { inTickOrder } from "../core/commands.js";
import { listen, on, onRender } from "../core/page.js";
import { tokens, watch } from "./records.js";

export const selected = new Set();
export let targets = new Set();
const selectionListeners = [];

export const onSelect = (handle) => selectionListeners.push(handle);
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

/** Selects a token and makes it a target.
 * Whoever is acting is not made a target, and leaves the targets as they are. */
export function selectAndTarget(token, adding) {
  const removing = adding && selected.has(token.id);
  select(adding ? [...selected, token.id].filter((id) => !removing || id !== token.id) : [token.id]);
  if (token.active) return;
  if (!adding) for (const box of ticks()) tick(box, box.value === token.id);
  tick(targetBoxes(`#tick-${token.id}`)[0], !removing);
}

export function clearSelection() {
  select([]);
  for (const box of ticks()) tick(box, false);
}

function readTicks() {
  const ids = ticks().map((box) => box.value);
  if (ids.join() === [...targets].join()) return;
  targets = new Set(ids);
  changed();
}

on("change", "#tracker [data-tick]", readTicks);
onRender(readTicks);
// The tracker clears its ticks after some commands, which fires nothing.
listen("done", () => queueMicrotask(readTicks));

watch("token", (ids) => {
  if ([...selected].some((id) => ids.has(id))) select([...selected].filter((id) => tokens.has(id)));
});
