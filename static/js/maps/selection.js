// Which tokens are selected here, and which are targets. A target is whoever is ticked in the tracker.
import { on, onRender } from "../page.js";
import { inOrder } from "../ticks.js";
import { tokens, watch } from "./records.js";

export const selected = new Set();
export let targets = new Set();
const followers = [];

export const onSelect = (handle) => followers.push(handle);
export const selection = () => [...selected].map((id) => tokens.get(id)).filter(Boolean);
const changed = () => followers.forEach((handle) => handle());
// A player aims only on their own turn.
const aiming = (selector) => document.querySelectorAll(`#tracker:has(#toolbar, .actions) ${selector}`);
const ticks = () => inOrder(aiming("[data-tick]:checked"));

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

/** What a tap does. Whoever is acting is not made a target, and leaves the targets as they are. */
export function choose(token, adding) {
  const dropping = adding && selected.has(token.id);
  select(adding ? [...selected, token.id].filter((id) => !dropping || id !== token.id) : [token.id]);
  if (token.active) return;
  if (!adding) for (const box of ticks()) tick(box, box.value === token.id);
  tick(aiming(`#tick-${token.id}`)[0], !dropping);
}

export function chooseNobody() {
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
document.addEventListener("done", () => queueMicrotask(readTicks));

watch("token", (ids) => {
  if ([...selected].some((id) => ids.has(id))) select([...selected].filter((id) => tokens.has(id)));
});
