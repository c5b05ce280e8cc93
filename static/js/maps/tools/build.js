// Making and changing walls, doors, lights and hindering ground.
import { byId, on, valueOf } from "../../page.js";
import { cornerAt, doorAt, lightAt, segmentAt, segments, showBuilding } from "../fixtures.js";
import { distance, flat, onSegment, paired, rounded } from "../geometry.js";
import { nearestCorner } from "../grid.js";
import { doors, lights, scene, walls, watch } from "../records.js";
import { byMode, erasing, outline, sketching } from "../sketch.js";
import { INK } from "../stage.js";
import { offer, options, toolName } from "../toolbox.js";
import { act } from "../wire.js";
import { painting } from "./paint.js";

let picked = null;

const thingAt = (point, reach) => lightAt(point, reach * 1.2) ?? doorAt(point, reach * 1.2) ?? segmentAt(point, reach);
const lamp = () => ({ radius: rounded(options().reach.valueAsNumber * scene.cell), colour: options().glow.value });

/** Ends meet exactly, or sight would leak between them. */
function land(point, but) {
  if (point.alt) return point;
  const crossing = nearestCorner(point);
  const close = crossing && distance(crossing, point) < Math.min(point.reach * 1.5, scene.cell / 3);
  const corner = cornerAt(point, Math.min(point.reach, scene.cell / 2), but);
  if (corner || close) return corner ?? crossing;
  // A corner that is being dragged is always near its own walls.
  const wall = !but && segmentAt(point, Math.min(point.reach, scene.cell / 3));
  return wall ? onSegment(point, wall.points) : point;
}

/** With no door, the options for a new one. A lock or a secret is never inherited from the last. */
function showDoor({ state, secret } = { state: "closed", secret: false }) {
  [options().state.value, options().secret.checked] = [state, secret];
}

function addDoor(points) {
  const { state, secret } = options();
  const added = act("add_door", { points, state: state.value, secret: secret.checked });
  showDoor();
  return added;
}

function pick(id) {
  const [door, light] = [doors.get(id), lights.get(id)];
  picked = door || light || walls.has(id) ? id : null;
  showBuilding(toolName === "build", picked);
  if (toolName !== "build") return;
  const { mode, reach, glow } = options();
  byId("map-door").hidden = !door && mode.value !== "door";
  byId("map-light").hidden = !light && mode.value !== "light";
  byId("map-delete").hidden = !picked;
  showDoor(door);
  if (light) [reach.value, glow.value] = [rounded(light.radius / scene.cell), light.colour];
}

const corners = ([left, top, right, bottom]) => [left, top, right, top, right, bottom, left, bottom, left, top];
const mason = sketching(() => {
  const { mode, ground } = options();
  const look = { colour: INK.sky };
  const plans = {
    wall: () => ({ shape: "chain", look, land, keep: (points) => act("add_walls", { points }) }),
    room: () => ({ shape: "rect", look, land, keep: (points) => act("add_walls", { points: corners(points) }) }),
    door: () => ({ shape: "line", look: { colour: INK.turn }, land, keep: addDoor }),
    ground: () => painting("paint_hindering", ground.value === "rect" ? "rect" : "brush", ground.value === "rub" ? INK.white : "#c9772b", { erase: ground.value === "rub" }),
  };
  return plans[mode.value]();
});

const lamplighter = {
  tap({ x, y }) {
    if (options().reach.reportValidity()) act("add_light", { x: rounded(x), y: rounded(y), ...lamp() });
  },
};

function dragLight(light) {
  const ghost = outline("ellipse", { colour: light.colour });
  return {
    move: ({ x, y }) => ghost.through([-1, 1].map((sign) => ({ x: x + sign * light.radius, y: y + sign * light.radius }))),
    drop: ({ x, y }) => act("edit_light", { light: light.id, x: rounded(x), y: rounded(y) }).then(ghost.remove),
    cancel: ghost.remove,
  };
}

/** `shift` says where each end of these walls and doors goes. */
function dragSegments(moving, shift) {
  const ghosts = moving.map(() => outline("line", { colour: INK.white }));
  const moved = (to) => moving.map(({ id, points }) => [id, paired(points).map((end) => shift(end, to))]);
  const cancel = () => ghosts.forEach((ghost) => ghost.remove());
  return {
    move: (to) => moved(to).forEach(([, ends], at) => ghosts[at].through(ends)),
    drop: (to) => act("move_walls", { walls: Object.fromEntries(moved(to).map(([id, ends]) => [id, flat(ends)])) }).then(cancel),
    cancel,
  };
}

const editor = {
  tap: (point) => pick(thingAt(point, point.reach)?.id),
  drag(start) {
    const [thing, corner] = [thingAt(start, start.reach), cornerAt(start, start.reach)];
    if (!thing) return null;
    pick(thing.id);
    if (lights.has(thing.id)) return dragLight(thing);
    if (!corner) return dragSegments([thing], (end, to) => ({ x: end.x + to.x - start.x, y: end.y + to.y - start.y }));
    const meets = (end) => distance(end, corner) < 0.5;
    return dragSegments(segments().filter(({ points }) => paired(points).some(meets)), (end, to) => (meets(end) ? land(to, corner) : end));
  },
};

const eraser = erasing(thingAt, (ids) => act("erase", { ids }));
const remove = () => picked && act("erase", { ids: [picked] });

offer("build", {
  ...byMode(() => ({ light: lamplighter, edit: editor, erase: eraser })[options().mode?.value] ?? mason, [mason]),
  remove,
  show: (inHand) => (inHand ? pick(null) : showBuilding(false)),
});

on("click", "#map-delete", remove);
on("change", "#map-tray-build", (_, { target }) => {
  if (target.name === "mode") pick(null);
  else if (doors.has(picked)) act("set_door", { door: picked, [target.name]: valueOf(target) });
  else if (lights.has(picked) && target.reportValidity()) act("edit_light", { light: picked, ...lamp() });
});
for (const kind of ["wall", "door", "light"]) watch(kind, (ids) => ids.has(picked) && pick(picked));
