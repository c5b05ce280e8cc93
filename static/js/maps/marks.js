// What shows for a moment: pings, rulers, and the way that a drag would take.
import { look, onLook, px, view } from "./camera.js";
import { clamp, paired } from "./geometry.js";
import { hear, scene, watch } from "./records.js";
import { announce } from "./speech.js";
import { calm, FONT, INK, Konva, parts } from "./stage.js";

export const SILENCE_MS = 5000;
const PING_SECONDS = 2.4;
const ways = new Map();

/** A group that keeps its size on the screen. */
function pinned(point, ...children) {
  const group = new Konva.Group({ name: "pinned", x: point.x, y: point.y, scaleX: px(1), scaleY: px(1) }).add(...children);
  parts.marks.add(group);
  return group;
}

onLook(() => parts.marks.find(".pinned").forEach((group) => group.scale({ x: px(1), y: px(1) })));

/** Words above a point, clear of the finger that is on it, and never off the screen. */
function tag(point, text, colour, lift) {
  const words = new Konva.Text({ text, fontFamily: FONT, fontSize: 14, fontStyle: "600", fill: colour, padding: 7, align: "center" });
  if (px(words.width()) > view.width) words.width(view.width / px(1));
  const label = new Konva.Label({ x: -words.width() / 2, y: -lift - words.height() }).add(new Konva.Tag({ fill: INK.plate, cornerRadius: 9 }), words);
  const [half, height] = [px(words.width() / 2), px(lift + words.height())];
  const x = clamp(point.x, view.x + half, view.x + view.width - half);
  return pinned({ x, y: clamp(point.y, view.y + height, view.y + view.height) }, label);
}

export function hideWay(key) {
  clearTimeout(ways.get(key)?.timer);
  for (const node of ways.get(key)?.nodes ?? []) node.destroy();
  ways.delete(key);
}

/** A line with any `text` at its end, and a dot on each of its `waypoints`. With `landing`, it ends in the outline of a token of that radius. */
export function showWay(key, { points, text, waypoints = [] }, colour, landing = 0, lasts = SILENCE_MS) {
  hideWay(key);
  const end = paired(points).at(-1);
  const style = { points, lineCap: "round", lineJoin: "round", strokeScaleEnabled: false };
  const line = new Konva.Group().add(
    new Konva.Line({ ...style, stroke: "#000a", strokeWidth: 6 }),
    new Konva.Line({ ...style, stroke: colour, strokeWidth: 3, dash: landing ? [8, 7] : [] }),
    new Konva.Circle({ x: points[0], y: points[1], radius: px(4), fill: colour }),
    ...paired(waypoints).map((point) => new Konva.Circle({ ...point, radius: px(6), fill: colour, stroke: "#000a", strokeWidth: px(2) })),
    new Konva.Circle({ ...end, radius: landing || px(5), fill: `${colour}55`, stroke: colour, strokeWidth: px(2) }),
  );
  parts.ways.add(line);
  const nodes = text ? [line, tag(end, text, colour, landing / px(1) + 26)] : [line];
  ways.set(key, { nodes, timer: setTimeout(hideWay, lasts, key) });
}

hear("ruler", (ruler, seat) => {
  if (!ruler.points.length) return hideWay(seat);
  showWay(seat, { ...ruler, text: ruler.yours ? ruler.text : `${ruler.name}: ${ruler.text}` }, INK.sky);
  if (ruler.yours) announce(ruler.text);
});

hear("beacon", (beacon) => {
  if (beacon.focus && !beacon.yours) look(beacon);
  const rings = [0, 1].map(() => new Konva.Circle({ radius: 22, stroke: INK.turn, strokeWidth: 4 }));
  // One that is out of view shows at the nearest edge.
  const point = { x: clamp(beacon.x, view.x, view.x + view.width), y: clamp(beacon.y, view.y, view.y + view.height) };
  const dot = new Konva.Circle({ radius: 7, fill: INK.turn, stroke: "#15191a", strokeWidth: 2 });
  const nodes = [pinned(point, ...rings, dot), tag(point, beacon.name, INK.turn, 30)];
  const ripple = new Konva.Animation(({ time }) => {
    for (const [at, ring] of rings.entries()) {
      const phase = (time / 900 + at / 2) % 1;
      ring.radius(8 + 44 * phase).opacity(1 - phase);
    }
  }, parts.marks.getLayer());
  if (!calm.matches) ripple.start();
  announce(`${beacon.name} points at the map.`);
  setTimeout(() => {
    ripple.stop();
    for (const node of nodes) node.destroy();
  }, PING_SECONDS * 1000);
});

let opened = null;
watch("scene", () => {
  if (scene?.id !== opened) for (const key of [...ways.keys()]) hideWay(key);
  opened = scene?.id;
});
