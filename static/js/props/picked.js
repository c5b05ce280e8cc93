// The one prop or pin that the GM has picked, and changing it.
import { bringIntoView } from "../maps/camera.js";
import { rounded } from "../maps/geometry.js";
import { pins, props, watch } from "../maps/records.js";
import { sendCommand } from "../maps/server.js";
import { groundLayer, pointerLayer } from "../maps/stage.js";
import { selectTool, toolName } from "../maps/toolbox.js";
import { showPins } from "../pins/markers.js";
import { drafts, stacked } from "./painting.js";

let pickedId = null;
const listeners = [];

export const picked = () => props.get(pickedId) ?? pins.get(pickedId);
export const kindOf = (thing) => (thing.page ? "pin" : "prop");
export const nameOf = (thing) => thing.name ?? thing.title;
/** The props from the top down, and then the pins. */
export const everything = () => [...stacked().reverse(), ...pins.values()];
/** Calls `handle` when another is picked, and when any prop or pin changes. */
export const onPick = (handle) => listeners.push(handle);

function redraw() {
  groundLayer.batchDraw();
  pointerLayer.batchDraw();
  showPins(drafts, pickedId);
}

export function pick(id) {
  pickedId = id;
  redraw();
  for (const handle of listeners) handle();
}

/** Takes up the Props tool with something picked. */
export function pickWithTool(id) {
  if (toolName !== "props") selectTool("props");
  pick(id);
  if (picked()) bringIntoView(picked());
}

/** Shows changes on this screen alone. Null ends that. */
export function preview(thing, changes) {
  if (changes) drafts.set(thing.id, changes);
  else drafts.delete(thing.id);
  redraw();
}

export function commandOn(thing, verb, fields, near) {
  const kind = kindOf(thing);
  return sendCommand(`${verb}_${kind}`, { [kind]: thing.id, ...fields }, near);
}

/** Stores what is being previewed, which stays in view until the server has answered. */
export async function saveDraft(thing, more = {}) {
  const draft = drafts.get(thing.id);
  if (!draft) return;
  const names = ["x", "y", "width", "turn"].filter((name) => name in draft);
  await commandOn(thing, "edit", { ...Object.fromEntries(names.map((name) => [name, rounded(draft[name])])), ...more });
  if (drafts.get(thing.id) === draft) preview(thing, null);
}

watch("prop pin stack scene", () => pick(pickedId));
