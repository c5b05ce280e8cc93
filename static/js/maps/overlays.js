// What shows for a moment: pings, rulers, and the path that a drag would take.
import { _ } from "../core/i18n.js";
import { clearView, lookAt, onViewChange, px } from "./camera.js";
import { seatColour } from "./colours.js";
import { clamp, toPoints } from "./geometry.js";
import { onSignal, scene, watch } from "./records.js";
import { announce } from "./screen-reader.js";
import { COLOURS, FONT, groups, Konva, reducedMotion } from "./stage.js";

export const SIGNAL_TIMEOUT_MS = 5000;
const PING_SECONDS = 2.4;
const LABEL_MARGIN = 12;
const paths = new Map();

/** A group that keeps its size on the screen. */
function addPinned(point, ...children) {
  const group = new Konva.Group({ name: "pinned", x: point.x, y: point.y, scaleX: px(1), scaleY: px(1) }).add(
    ...children,
  );
  groups.overlays.add(group);
  return group;
}

onViewChange(() => {
  for (const group of groups.overlays.find(".pinned")) group.scale({ x: px(1), y: px(1) });
});

/** A label above a point, clear of the finger that is on it, and never off the screen. */
export function addLabel(point, text, colour, lift) {
  const words = new Konva.Text({
    text,
    fontFamily: FONT,
    fontSize: 14,
    fontStyle: "600",
    fill: colour,
    padding: 7,
    align: "center",
  });
  const view = clearView();
  // A map that is out of sight has no width.
  const room = Math.max(view.width / px(1) - 2 * LABEL_MARGIN, 4 * LABEL_MARGIN);
  if (words.width() > room) words.width(room);
  const label = new Konva.Label({ x: -words.width() / 2, y: -lift - words.height() }).add(
    new Konva.Tag({ fill: COLOURS.plate, cornerRadius: 9 }),
    words,
  );
  const [half, height] = [px(words.width() / 2 + LABEL_MARGIN), px(lift + words.height())];
  const x = clamp(point.x, view.x + half, view.x + view.width - half);
  return addPinned({ x, y: clamp(point.y, view.y + height, view.y + view.height) }, label);
}

export function hidePath(key) {
  clearTimeout(paths.get(key)?.timer);
  for (const node of paths.get(key)?.nodes ?? []) node.destroy();
  paths.delete(key);
}

/** Shows a line with any `text` at its end, and a dot on each of its `waypoints`.
 * With `landing`, it ends in the outline of a token of that radius. */
export function showPath(
  key,
  { points, text = "", waypoints = [] },
  colour,
  landing = 0,
  lifetime = SIGNAL_TIMEOUT_MS,
) {
  hidePath(key);
  const end = toPoints(points).at(-1);
  /** @type {import("konva/lib/shapes/Line").LineConfig} */
  const style = { points, lineCap: "round", lineJoin: "round", strokeScaleEnabled: false };
  const line = new Konva.Group().add(
    new Konva.Line({ ...style, stroke: "#000a", strokeWidth: 6 }),
    new Konva.Line({ ...style, stroke: colour, strokeWidth: 3, dash: landing ? [8, 7] : [] }),
    new Konva.Circle({ x: points[0], y: points[1], radius: px(4), fill: colour }),
    ...toPoints(waypoints).map(
      (point) => new Konva.Circle({ ...point, radius: px(6), fill: colour, stroke: "#000a", strokeWidth: px(2) }),
    ),
    new Konva.Circle({ ...end, radius: landing || px(5), fill: `${colour}55`, stroke: colour, strokeWidth: px(2) }),
  );
  groups.paths.add(line);
  const nodes = text ? [line, addLabel(end, text, colour, landing / px(1) + 26)] : [line];
  paths.set(key, { nodes, timer: setTimeout(hidePath, lifetime, key) });
}

onSignal("ruler", (ruler, seat) => {
  if (!ruler.points.length) return hidePath(seat);
  showPath(seat, { ...ruler, text: ruler.yours ? ruler.text : _("{name}: {text}", ruler) }, seatColour(seat));
  if (ruler.yours) announce(ruler.text);
});

onSignal("beacon", (beacon, seat) => {
  const colour = seatColour(seat);
  if (beacon.focus && !beacon.yours) lookAt(beacon);
  // A pale colour needs a dark edge on a pale map.
  const outline = { shadowColor: "#000", shadowBlur: 3 };
  const rings = [0, 1].map(() => new Konva.Circle({ radius: 22, stroke: colour, strokeWidth: 4, ...outline }));
  // A ping that is out of view shows at the nearest edge.
  const view = clearView();
  const point = { x: clamp(beacon.x, view.x, view.x + view.width), y: clamp(beacon.y, view.y, view.y + view.height) };
  const dot = new Konva.Circle({ radius: 7, fill: colour, stroke: "#15191a", strokeWidth: 2 });
  const nodes = [addPinned(point, ...rings, dot), addLabel(point, beacon.name, colour, 30)];
  const ripple = new Konva.Animation(({ time }) => {
    for (const [at, ring] of rings.entries()) {
      const phase = (time / 900 + at / 2) % 1;
      ring.radius(8 + 44 * phase).opacity(1 - phase);
    }
  }, groups.overlays.getLayer());
  if (!reducedMotion.matches) ripple.start();
  announce(_("{name} points at the map.", { name: beacon.name }));
  setTimeout(() => {
    ripple.stop();
    for (const node of nodes) node.destroy();
  }, PING_SECONDS * 1000);
});

let openedId = null;
watch("scene", () => {
  if (scene?.id !== openedId) for (const key of [...paths.keys()]) hidePath(key);
  openedId = scene?.id;
});
