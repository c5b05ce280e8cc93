// Walls, doors and lights: how they look, and which is under a pointer.
import { px, view } from "./camera.js";
import { distance, distanceToLine, midpoint, nearest, pathOf, toPoints, within } from "./geometry.js";
import { doors, knownWalls, lights, scene, single, walls, watch } from "./records.js";
import { addPainted, COLOURS, fogLayer, groups } from "./stage.js";

// On a badge 20 wide, around its centre.
const GLYPHS = {
  closed: new Path2D("M-3.5 5V-5h7V5M-5.5 5h11M1.2 0v.6"),
  open: new Path2D("M-5.5 5h2V-5h7V5h2M-3.5-5 .5-3V6.5L-3.5 5"),
  locked: new Path2D("M-4-1h8v6h-8zM-2.5-1v-2a2.5 2.5 0 0 1 5 0v2"),
  window: new Path2D("M-4.5-4.5h9v9h-9zM0-4.5v9M-4.5 0h9"),
  light: new Path2D("M0-6C1-3 4-2 4 1.5a4 4 0 0 1-8 0C-4-1-1-2 0-6z"),
};
const DOOR_COLOURS = { closed: COLOURS.turn, open: COLOURS.good, locked: COLOURS.bad, window: COLOURS.sky };
let [outline, corners, building, picked] = [null, null, false, null];

/** While the GM builds, walls stand out, and so does the one that is picked. */
export function showBuilding(now, id = null) {
  [building, picked] = [now, id];
  fogLayer.batchDraw();
}

export const middleOf = (door) => midpoint(...toPoints(door.points));

/** How many times its glyph's size a badge is drawn. Far out, badges show only while the GM builds. */
function badgeScale() {
  const size = Math.min(px(1.15), scene.cell / 30);
  return size < px(0.5) && !building ? 0 : Math.max(size, px(0.6));
}

export const badgeRadius = () => 10 * badgeScale();
export const segments = () => [...walls.values(), ...doors.values()];
export const doorAt = (point, reach) => nearest(doors.values(), (door) => distance(point, middleOf(door)), reach);
export const lightAt = (point, reach) => nearest(lights.values(), (light) => distance(point, light), reach);
export const segmentAt = (point, reach) => nearest(segments(), ({ points }) => distanceToLine(point, points), reach);
export const cornerAt = (point, reach, except) =>
  nearest(
    segments().flatMap(({ points }) => toPoints(points)),
    (corner) => (except && !distance(corner, except) ? Infinity : distance(point, corner)),
    reach,
  );

watch("wall known_walls", () => (outline = corners = null));
watch("wall known_walls door light scene", () => fogLayer.batchDraw());

function strokeOutlined(context, path, colour, width) {
  context.lineCap = "round";
  for (const [style, more] of [
    ["#000a", 2],
    [colour, 0],
  ]) {
    context.strokeStyle = style;
    context.lineWidth = px(width + more);
    context.stroke(path);
  }
}

function paintBadge(context, { x, y }, glyph, colour) {
  const scale = badgeScale();
  if (!scale) return;
  context.save();
  context.translate(x, y);
  context.scale(scale, scale);
  context.beginPath();
  context.arc(0, 0, 10, 0, 7);
  context.fillStyle = COLOURS.plate;
  context.fill();
  context.strokeStyle = colour;
  context.lineWidth = 1.4;
  context.lineJoin = "round";
  context.stroke();
  context.stroke(GLYPHS[glyph]);
  context.restore();
}

addPainted(groups.walls, (context) => {
  if (!(walls.size || knownWalls.size) || !(building || scene.fog === "sight" || !scene.picture)) return;
  outline ??= pathOf([...walls.values(), ...knownWalls.values()].flatMap(({ points, lines }) => lines ?? [points]));
  if (!building) {
    // A player's walls have the night on one side, where a dark line would be lost.
    if (knownWalls.size && single("sight")) return strokeOutlined(context, outline, "#a58a5a", 3);
    context.strokeStyle = scene.picture ? "#6cc6ff80" : "#4a3b22";
    context.lineWidth = px(scene.picture ? 1.5 : 3);
    return context.stroke(outline);
  }
  strokeOutlined(context, outline, COLOURS.sky, 2);
  if (scene.cell < px(16)) return;
  corners ??= [...walls.values()].flatMap(({ points }) => toPoints(points));
  context.fillStyle = COLOURS.white;
  for (const corner of corners) {
    if (within(view, corner)) context.fillRect(corner.x - px(2.5), corner.y - px(2.5), px(5), px(5));
  }
});

addPainted(groups.doorsAndLights, (context) => {
  const segment = walls.get(picked) ?? doors.get(picked);
  if (segment) strokeOutlined(context, pathOf([segment.points]), COLOURS.white, 7);
  for (const door of doors.values()) {
    if (!within(view, middleOf(door), distance(...toPoints(door.points)))) continue;
    const colour = door.secret ? COLOURS.secret : DOOR_COLOURS[door.state];
    context.setLineDash(door.state === "open" ? [px(1), px(7)] : []);
    strokeOutlined(context, pathOf([door.points]), colour, Math.min(3, scene.cell / px(12)));
    context.setLineDash([]);
    paintBadge(context, middleOf(door), door.state, colour);
  }
  for (const light of building ? lights.values() : []) {
    if (within(view, light, light.radius)) paintBadge(context, light, "light", light.colour);
    if (light.id !== picked) continue;
    const reach = new Path2D();
    reach.arc(light.x, light.y, light.radius, 0, 7);
    strokeOutlined(context, reach, light.colour, 1.5);
  }
});
