// The default tool: selecting and moving tokens, opening doors, and a held finger to ping.
import { byId, on } from "../../core/page.js";
import { toggleDoor, tokenOrDoorAt } from "../doors.js";
import { markWaypoint, startDrag } from "../drags.js";
import { boxOf, within } from "../geometry.js";
import { cancelGesture } from "../gestures.js";
import { tokens } from "../records.js";
import { clearSelection, onSelect, select, selectAndTarget, selected, selection } from "../selection.js";
import { addOutline } from "../shapes.js";
import { COLOURS, surface } from "../stage.js";
import { hover, tokenAt } from "../tokens.js";
import { registerTool } from "../toolbox.js";
import { ping } from "./pointing.js";

const pressed = (id) => byId(id)?.ariaPressed === "true";
export const adding = (point) => point.shift || pressed("map-several");
export const movable = () => selection().filter((token) => token.can_move);

function dragTokens(token, start) {
  cancelRoute();
  if (!selected.has(token.id)) select([...(adding(start) ? selected : []), token.id]);
  const drag = startDrag([token, ...movable().filter((other) => other.id !== token.id)]);
  return {
    move: ({ x, y, alt = false }) =>
      drag.move({ x: drag.origin.x + x - start.x, y: drag.origin.y + y - start.y }, { snap: !alt }),
    drop: ({ ctrl = false }) => drag.drop(ctrl),
    cancel: drag.cancel,
  };
}

function dragBox(start) {
  const box = addOutline("rect", { colour: COLOURS.sky, fill: `${COLOURS.sky}33` });
  return {
    move: (point) => box.setPoints([start, point]),
    drop(point) {
      box.remove();
      select([
        ...selected,
        ...[...tokens.values()]
          .filter((token) => token.can_move && within(boxOf(start, point), token))
          .map(({ id }) => id),
      ]);
    },
    cancel: box.remove,
  };
}

/** The tokens that wait at a waypoint for the next tap, and their drag.
 * @type {{ids: string[], drag: ReturnType<typeof startDrag>}} */
let route = null;

function cancelRoute() {
  const was = route;
  route = null;
  was?.drag.cancel();
  if (byId("map-waypoint")) byId("map-waypoint").ariaPressed = "false";
  return Boolean(was);
}

function sendTo(point) {
  route ??= { ids: movable().map(({ id }) => id), drag: startDrag(movable()) };
  route.drag.move(point, { glides: true });
  if (pressed("map-waypoint") || point.shift) markWaypoint();
  else {
    route.drag.drop();
    route = null;
    byId("map-send").ariaPressed = "false";
  }
  byId("map-waypoint").ariaPressed = "false";
}

on("click", "#map-waypoint", (button) => (button.ariaPressed = String(!pressed(button.id))));
on("click", "#map-send", cancelRoute);
onSelect(() => route?.ids.some((id) => !selected.has(id)) && cancelRoute());

registerTool("move", {
  tap(point) {
    if (pressed("map-send") && movable().length) return sendTo(point);
    const { token, door } = tokenOrDoorAt(point);
    if (token) selectAndTarget(token, adding(point));
    else if (door) toggleDoor(door);
    else if (!point.shift) clearSelection();
  },
  drag(start) {
    const token = tokenAt(start, start.reach);
    if (token?.can_move) return dragTokens(token, start);
    return adding(start) ? dragBox(start) : null;
  },
  hold(point) {
    // Someone resting on a token is about to move it.
    if (tokenAt(point, point.reach)?.can_move || adding(point)) return;
    cancelGesture();
    ping(point);
  },
  hover(point) {
    const { token, door } = tokenOrDoorAt(point);
    hover(token?.id);
    surface.dataset.over = token?.can_move ? "own" : token || door ? "thing" : "";
  },
  cancel: cancelRoute,
  leave: () => hover(undefined),
});
