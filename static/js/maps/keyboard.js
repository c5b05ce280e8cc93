// The map by keyboard, while it has the focus. The list of these keys is in its template.
import { removeSelected } from "./bar.js";
import { bringIntoView, fit, middle, pan, px, zoomBy } from "./camera.js";
import { markWaypoint, pickUp } from "./drags.js";
import { abandon } from "./gestures.js";
import { stepFrom } from "./grid.js";
import { scene, tokens } from "./records.js";
import { choose, chooseNobody, select, selected, selection, targets } from "./selection.js";
import { announce, describe } from "./speech.js";
import { surface } from "./stage.js";
import { takeUp, tool, toolName } from "./toolbox.js";
import { movable } from "./tools/move.js";

const REST_MS = 700;
const ARROWS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };
/** A run of steps is one drag, and so one move to undo. It is dropped when the keys rest, unless it has waypoints. */
let walk = null;

function startWalk() {
  tool.cancel();
  walk ??= { hand: pickUp(movable()) };
}

function endWalk(how) {
  const was = walk;
  walk = null;
  clearTimeout(was?.timer);
  was?.hand[was.at ? how : "cancel"]();
  return Boolean(was);
}

const centre = ({ shiftKey }) => ({ ...middle(), screen: {}, shift: shiftKey, reach: px(12) });

function arrow(direction, event) {
  if (toolName !== "move" || !movable().length) {
    const length = event.shiftKey ? 5 : 40;
    pan(direction.x * length, direction.y * length);
    return toolName !== "move" && tool.hover?.(centre(event));
  }
  startWalk();
  walk.at = stepFrom(walk.at ?? walk.hand.origin, direction);
  walk.hand.move(walk.at, { glides: true });
  bringIntoView(walk.at);
  clearTimeout(walk.timer);
  if (!walk.planned) walk.timer = setTimeout(endWalk, REST_MS, "drop");
}

/** During a drag or a run of steps. Pressed before the first step, it only keeps the run open until Enter. */
function waypoint() {
  if (toolName === "move" && movable().length && !("dragging" in surface.dataset)) {
    startWalk();
    clearTimeout(walk.timer);
    walk.planned = true;
  }
  markWaypoint();
}

/** One's own tokens come first. With Shift the selection grows. */
function step(by, { shiftKey }) {
  endWalk("drop");
  const all = [...tokens.values()].sort((a, b) => b.yours - a.yours || a.npc - b.npc || a.name.localeCompare(b.name, undefined, { numeric: true }));
  if (!all.length) return announce("There are no tokens.");
  const from = all.findIndex(({ id }) => id === [...selected].at(-1));
  const token = all.at((from < 0 && by < 0 ? -1 : from + by) % all.length);
  select([...(shiftKey ? selected : []), token.id]);
  bringIntoView(token);
  announce(describe(token));
}

function enter(event) {
  if (endWalk("drop")) return;
  const group = toolName === "move" ? selection() : [];
  if (!group.length) return tool.tap?.(centre(event));
  select([]);
  for (const [at, token] of group.entries()) choose(token, at > 0);
  const aimed = group.filter(({ id }) => targets.has(id));
  if (aimed.length) announce(`Targets: ${aimed.map(({ name }) => name).join(", ")}.`);
}

function escape() {
  if (endWalk("cancel") || abandon() || tool.cancel?.()) return;
  if (toolName === "move") chooseNobody();
  else takeUp("move");
}

const remove = () => (toolName === "move" ? removeSelected() : tool.remove?.());
const KEYS = {
  ...Object.fromEntries(Object.entries(ARROWS).map(([key, direction]) => [key, (event) => arrow(direction, event)])),
  PageDown: (event) => step(1, event),
  PageUp: (event) => step(-1, event),
  ".": (event) => step(1, event),
  ",": (event) => step(-1, event),
  Enter: enter,
  " ": enter,
  w: waypoint,
  W: waypoint,
  Escape: escape,
  Delete: remove,
  Backspace: remove,
  "+": () => zoomBy(1.4),
  "=": () => zoomBy(1.4),
  "-": () => zoomBy(1 / 1.4),
  0: fit,
};

surface.addEventListener("keydown", (event) => {
  if (!scene || scene.kind === "mood" || event.ctrlKey || event.metaKey || event.altKey) return;
  const numbered = /^[1-9]$/.test(event.key) && document.querySelectorAll("#map-tools button:not([hidden])")[event.key - 1];
  if (!numbered && !KEYS[event.key]) return;
  event.preventDefault();
  event.stopPropagation();
  surface.dataset.keyed = "";
  if (numbered) takeUp(numbered.dataset.mapTool);
  else KEYS[event.key](event);
});
surface.addEventListener("pointerdown", () => delete surface.dataset.keyed);
for (const type of ["blur", "pointerdown"]) surface.addEventListener(type, () => endWalk("drop"));
