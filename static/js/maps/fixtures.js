// Walls, doors and lights: how they look, and which is under a pointer.
import { px, view } from "./camera.js";
import { between, distance, fromLine, nearest, paired, pathOf, within } from "./geometry.js";
import { doors, lights, scene, walls, watch } from "./records.js";
import { INK, painted, parts, veil } from "./stage.js";

// On a badge 20 wide, around its centre.
const GLYPHS = {
  closed: new Path2D("M-3.5 5V-5h7V5M-5.5 5h11M1.2 0v.6"),
  open: new Path2D("M-5.5 5h2V-5h7V5h2M-3.5-5 .5-3V6.5L-3.5 5"),
  locked: new Path2D("M-4-1h8v6h-8zM-2.5-1v-2a2.5 2.5 0 0 1 5 0v2"),
  window: new Path2D("M-4.5-4.5h9v9h-9zM0-4.5v9M-4.5 0h9"),
  light: new Path2D("M0-6C1-3 4-2 4 1.5a4 4 0 0 1-8 0C-4-1-1-2 0-6z"),
};
const DOOR_INK = { closed: INK.turn, open: INK.good, locked: INK.bad, window: INK.sky };
let [outline, corners, building, picked] = [null, null, false, null];

/** While the GM builds, walls stand out, and so does the one that is picked. */
export function showBuilding(now, id = null) {
  [building, picked] = [now, id];
  veil.batchDraw();
}

export const middleOf = (door) => between(...paired(door.points));

/** How many times its glyph's size a badge is drawn. Far out, badges show only while the GM builds. */
function badgeScale() {
  const size = Math.min(px(1.15), scene.cell / 30);
  return size < px(0.5) && !building ? 0 : Math.max(size, px(0.6));
}

export const badgeRadius = () => 10 * badgeScale();
export const segments = () => [...walls.values(), ...doors.values()];
export const doorAt = (point, reach) => nearest(doors.values(), (door) => distance(point, middleOf(door)), reach);
export const lightAt = (point, reach) => nearest(lights.values(), (light) => distance(point, light), reach);
export const segmentAt = (point, reach) => nearest(segments(), ({ points }) => fromLine(point, points), reach);
export const cornerAt = (point, reach, but) =>
  nearest(segments().flatMap(({ points }) => paired(points)), (corner) => (but && !distance(corner, but) ? Infinity : distance(point, corner)), reach);

watch("wall", () => (outline = corners = null));
watch("wall door light scene", () => veil.batchDraw());

function cased(context, path, colour, width) {
  context.lineCap = "round";
  for (const [style, more] of [["#000a", 2], [colour, 0]]) {
    context.strokeStyle = style;
    context.lineWidth = px(width + more);
    context.stroke(path);
  }
}

function badge(context, { x, y }, glyph, colour) {
  const scale = badgeScale();
  if (!scale) return;
  context.save();
  context.translate(x, y);
  context.scale(scale, scale);
  context.beginPath();
  context.arc(0, 0, 10, 0, 7);
  context.fillStyle = INK.plate;
  context.fill();
  context.strokeStyle = colour;
  context.lineWidth = 1.4;
  context.lineJoin = "round";
  context.stroke();
  context.stroke(GLYPHS[glyph]);
  context.restore();
}

painted(parts.walls, (context) => {
  if (!walls.size || !(building || scene.fog === "sight" || !scene.picture)) return;
  outline ??= pathOf([...walls.values()].map(({ points }) => points));
  if (!building) {
    context.strokeStyle = scene.picture ? "#6cc6ff80" : "#4a3b22";
    context.lineWidth = px(scene.picture ? 1.5 : 3);
    return context.stroke(outline);
  }
  cased(context, outline, INK.sky, 2);
  if (scene.cell < px(16)) return;
  corners ??= [...walls.values()].flatMap(({ points }) => paired(points));
  context.fillStyle = INK.white;
  for (const corner of corners) if (within(view, corner)) context.fillRect(corner.x - px(2.5), corner.y - px(2.5), px(5), px(5));
});

painted(parts.fixtures, (context) => {
  const segment = walls.get(picked) ?? doors.get(picked);
  if (segment) cased(context, pathOf([segment.points]), INK.white, 7);
  for (const door of doors.values()) {
    if (!within(view, middleOf(door), distance(...paired(door.points)))) continue;
    const colour = door.secret ? INK.secret : DOOR_INK[door.state];
    context.setLineDash(door.state === "open" ? [px(1), px(7)] : []);
    cased(context, pathOf([door.points]), colour, Math.min(3, scene.cell / px(12)));
    context.setLineDash([]);
    badge(context, middleOf(door), door.state, colour);
  }
  for (const light of building ? lights.values() : []) {
    if (within(view, light, light.radius)) badge(context, light, "light", light.colour);
    if (light.id !== picked) continue;
    const reach = new Path2D();
    reach.arc(light.x, light.y, light.radius, 0, 7);
    cased(context, reach, light.colour, 1.5);
  }
});
