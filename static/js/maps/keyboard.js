// The map by keyboard, while it has the focus. The list of these keys is in its template.
import { _, lang, ngettext } from "../core/i18n.js";
import { bringIntoView, fit, pan, px, viewCentre, zoomBy } from "./camera.js";
import { markWaypoint, startDrag } from "./drags.js";
import { cancelGesture } from "./gestures.js";
import { stepFrom } from "./grid.js";
import { scene, tokens } from "./records.js";
import { announce, describe } from "./screen-reader.js";
import { clearSelection, select, selectAndTarget, selected, selection, targets } from "./selection.js";
import { removeSelected } from "./selection-card.js";
import { surface } from "./stage.js";
import { selectTool, tool, toolName } from "./toolbox.js";
import { movable } from "./tools/move.js";

const REST_MS = 700;
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** A run of steps is one drag, and so one move to undo. It is dropped when the keys rest, unless it has waypoints.
 * @type {{drag: ReturnType<typeof startDrag>, at?: Point, timer?: number, planned?: boolean}} */
let walk = null;

function startWalk() {
  tool.cancel?.();
  walk ??= { drag: startDrag(movable()) };
}

function endWalk(how) {
  const was = walk;
  walk = null;
  clearTimeout(was?.timer);
  was?.drag[was.at ? how : "cancel"]();
  return Boolean(was);
}

const pointerAtCentre = ({ shiftKey }) => ({ ...viewCentre(), shift: shiftKey, reach: px(12) });

function arrow(direction, event) {
  if (toolName !== "move" || !movable().length) {
    const length = event.shiftKey ? 5 : 40;
    pan(direction.x * length, direction.y * length);
    return toolName !== "move" && tool.hover?.(pointerAtCentre(event));
  }
  startWalk();
  walk.at = stepFrom(walk.at ?? walk.drag.origin, direction);
  walk.drag.move(walk.at, { glides: true });
  bringIntoView(walk.at);
  clearTimeout(walk.timer);
  if (!walk.planned) walk.timer = setTimeout(endWalk, REST_MS, "drop");
}

/** Adds a waypoint to a drag or a run of steps.
 * Pressed before the first step, it only keeps the run open until Enter. */
function addWaypoint() {
  if (toolName === "move" && movable().length && !("dragging" in surface.dataset)) {
    startWalk();
    clearTimeout(walk.timer);
    walk.planned = true;
  }
  markWaypoint();
}

/** Selects the next or previous token, one's own first. With `adding` the selection grows. */
function selectNext(by, adding = false) {
  endWalk("drop");
  const all = [...tokens.values()].sort(
    (a, b) => b.yours - a.yours || a.npc - b.npc || a.name.localeCompare(b.name, lang, { numeric: true }),
  );
  if (!all.length) return announce(_("There are no tokens."));
  const from = all.findIndex(({ id }) => id === [...selected].at(-1));
  const token = all.at((from < 0 && by < 0 ? -1 : from + by) % all.length);
  select([...(adding ? selected : []), token.id]);
  bringIntoView(token);
  announce(describe(token));
}

function enter(event) {
  if (endWalk("drop")) return;
  const group = toolName === "move" ? selection() : [];
  if (!group.length) return tool.tap?.(pointerAtCentre(event));
  select([]);
  const before = targets.size;
  for (const token of group) selectAndTarget(token, group.length > 1);
  const aimed = [...targets].flatMap((id) => tokens.get(id) ?? []);
  const names = aimed.map(({ name }) => name).join(", ");
  if (aimed.length) announce(ngettext("Target: {names}.", "Targets: {names}.", aimed.length, { names }));
  else if (before) announce(_("No target."));
}

function cancel() {
  if (endWalk("cancel") || cancelGesture() || tool.cancel?.()) return;
  if (toolName === "move") clearSelection();
  else selectTool("move");
}

const remove = () => (toolName === "move" ? removeSelected() : tool.remove?.());
const KEYS = {
  ...Object.fromEntries(Object.entries(ARROWS).map(([key, direction]) => [key, (event) => arrow(direction, event)])),
  PageDown: ({ shiftKey }) => selectNext(1, shiftKey),
  PageUp: ({ shiftKey }) => selectNext(-1, shiftKey),
  // A French keyboard needs Shift for a full stop.
  ".": () => selectNext(1),
  ",": () => selectNext(-1),
  Enter: enter,
  " ": enter,
  w: addWaypoint,
  W: addWaypoint,
  Escape: cancel,
  Delete: remove,
  Backspace: remove,
  "+": () => zoomBy(1.4),
  "=": () => zoomBy(1.4),
  "-": () => zoomBy(1 / 1.4),
  0: fit,
};

surface.addEventListener("keydown", (event) => {
  if (!scene || scene.kind === "mood" || event.ctrlKey || event.metaKey || event.altKey) return;
  const numbered =
    /^[1-9]$/.test(event.key) &&
    document.querySelectorAll("#map-tools [data-map-tool]:not([hidden])")[Number(event.key) - 1];
  if (!numbered && !KEYS[event.key]) return;
  event.preventDefault();
  event.stopPropagation();
  surface.dataset.keyed = "";
  if (numbered) selectTool(numbered.dataset.mapTool);
  else KEYS[event.key](event);
});
surface.addEventListener("pointerdown", () => delete surface.dataset.keyed);
for (const type of ["blur", "pointerdown"]) surface.addEventListener(type, () => endWalk("drop"));
