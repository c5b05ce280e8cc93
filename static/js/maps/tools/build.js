// Making and changing walls, doors, lights and hindering ground.
import { fieldValue } from "../../core/commands.js";
import { byId, on } from "../../core/page.js";
import { distance, flatten, onSegment, rounded, toPoints } from "../geometry.js";
import { nearestCorner } from "../grid.js";
import { doors, lights, scene, walls, watch } from "../records.js";
import { sendCommand } from "../server.js";
import { addOutline, combineTools, eraserTool, shapeTool } from "../shapes.js";
import { COLOURS } from "../stage.js";
import { registerTool, toolName, trayControls } from "../toolbox.js";
import { cornerAt, doorAt, lightAt, segmentAt, segments, showBuilding } from "../walls.js";
import { paintPlan } from "./fog.js";

let picked = null;

const itemAt = (point, reach) => lightAt(point, reach * 1.2) ?? doorAt(point, reach * 1.2) ?? segmentAt(point, reach);
const lightOptions = () => ({
  radius: rounded(trayControls().reach.valueAsNumber * scene.cell),
  colour: trayControls().glow.value,
});

/** Snaps to a corner, a grid crossing or a wall. Ends must meet exactly, or sight would leak between them. */
function snap(point, except) {
  if (point.alt) return point;
  const crossing = nearestCorner(point);
  const close = crossing && distance(crossing, point) < Math.min(point.reach * 1.5, scene.cell / 3);
  const corner = cornerAt(point, Math.min(point.reach, scene.cell / 2), except);
  if (corner || close) return corner ?? crossing;
  // A corner that is being dragged is always near its own walls.
  const wall = !except && segmentAt(point, Math.min(point.reach, scene.cell / 3));
  return wall ? onSegment(point, wall.points) : point;
}

/** Shows a door's options, or those for a new one. A lock or a secret is never inherited from the last. */
function showDoor({ state, secret } = { state: "closed", secret: false }) {
  [trayControls().state.value, trayControls().secret.checked] = [state, secret];
}

function addDoor(points) {
  const { state, secret } = trayControls();
  const added = sendCommand("add_door", { points, state: state.value, secret: secret.checked });
  showDoor();
  return added;
}

function pick(id) {
  const [door, light] = [doors.get(id), lights.get(id)];
  picked = door || light || walls.has(id) ? id : null;
  showBuilding(toolName === "build", picked);
  if (toolName !== "build") return;
  const { mode, reach, glow } = trayControls();
  byId("map-door").hidden = !door && mode.value !== "door";
  byId("map-light").hidden = !light && mode.value !== "light";
  byId("map-delete").hidden = !picked;
  showDoor(door);
  if (light) [reach.value, glow.value] = [String(rounded(light.radius / scene.cell)), light.colour];
}

const rectangle = ([left, top, right, bottom]) => [left, top, right, top, right, bottom, left, bottom, left, top];
const wallTool = shapeTool(() => {
  const { mode, ground } = trayControls();
  const style = { colour: COLOURS.sky };
  const plans = {
    wall: () => ({ shape: "chain", style, snap, save: (points) => sendCommand("add_walls", { points }) }),
    room: () => ({
      shape: "rect",
      style,
      snap,
      save: (points) => sendCommand("add_walls", { points: rectangle(points) }),
    }),
    door: () => ({ shape: "line", style: { colour: COLOURS.turn }, snap, save: addDoor }),
    ground: () =>
      paintPlan(
        "paint_hindering",
        ground.value === "rect" ? "rect" : "brush",
        ground.value === "rub" ? COLOURS.white : "#c9772b",
        { erase: ground.value === "rub" },
      ),
  };
  return plans[mode.value]();
});

const lightTool = {
  tap({ x, y }) {
    if (trayControls().reach.reportValidity()) {
      sendCommand("add_light", { x: rounded(x), y: rounded(y), ...lightOptions() });
    }
  },
};

function dragLight(light) {
  const preview = addOutline("ellipse", { colour: light.colour });
  return {
    move: ({ x, y }) =>
      preview.setPoints([-1, 1].map((sign) => ({ x: x + sign * light.radius, y: y + sign * light.radius }))),
    drop: ({ x, y }) =>
      sendCommand("edit_light", { light: light.id, x: rounded(x), y: rounded(y) }).then(preview.remove),
    cancel: preview.remove,
  };
}

/** `shift` says where each end of these walls and doors goes. */
function dragSegments(moving, shift) {
  const previews = moving.map(() => addOutline("line", { colour: COLOURS.white }));
  const moved = (to) => moving.map(({ id, points }) => ({ id, ends: toPoints(points).map((end) => shift(end, to)) }));
  const cancel = () => {
    for (const preview of previews) preview.remove();
  };
  return {
    move(to) {
      for (const [at, { ends }] of moved(to).entries()) previews[at].setPoints(ends);
    },
    drop: (to) =>
      sendCommand("move_walls", {
        walls: Object.fromEntries(moved(to).map(({ id, ends }) => [id, flatten(ends)])),
      }).then(cancel),
    cancel,
  };
}

const editTool = {
  tap: (point) => pick(itemAt(point, point.reach)?.id),
  drag(start) {
    const [item, corner] = [itemAt(start, start.reach), cornerAt(start, start.reach)];
    if (!item) return null;
    pick(item.id);
    if (lights.has(item.id)) return dragLight(item);
    if (!corner) return dragSegments([item], (end, to) => ({ x: end.x + to.x - start.x, y: end.y + to.y - start.y }));
    const meets = (end) => distance(end, corner) < 0.5;
    return dragSegments(
      segments().filter(({ points }) => toPoints(points).some(meets)),
      (end, to) => (meets(end) ? snap(to, corner) : end),
    );
  },
};

const eraseTool = eraserTool(itemAt, (ids) => sendCommand("erase", { ids }));
const remove = () => picked && sendCommand("erase", { ids: [picked] });

registerTool("build", {
  ...combineTools(
    () => ({ light: lightTool, edit: editTool, erase: eraseTool })[trayControls().mode?.value] ?? wallTool,
    [wallTool],
  ),
  remove,
  show: (isSelected) => (isSelected ? pick(null) : showBuilding(false)),
});

on("click", "#map-delete", remove);
on("change", "#map-tray-build", (_tray, { target }) => {
  if (target.name === "mode") pick(null);
  else if (doors.has(picked)) sendCommand("set_door", { door: picked, [target.name]: fieldValue(target) });
  else if (lights.has(picked) && target.reportValidity()) {
    sendCommand("edit_light", { light: picked, ...lightOptions() });
  }
});
for (const kind of ["wall", "door", "light"]) watch(kind, (ids) => ids.has(picked) && pick(picked));
