// The canvases. Whatever follows a pointer is alone on the top one, so that a drag redraws nothing else.
import "../../vendor/konva-10.14.0/konva.min.js";
import { byId } from "../page.js";

export const { Konva } = globalThis;
// A third pixel a point would double the cost of a frame, for nothing that shows on a moving map.
Konva.pixelRatio = Math.min(devicePixelRatio, 2);

export const surface = byId("map-surface");
export const stage = new Konva.Stage({ container: byId("map-canvas"), width: 1, height: 1, listening: false });
export const [ground, veil, pieces, live] = Array.from({ length: 4 }, () => new Konva.Layer());
stage.add(ground, veil, pieces, live);

function groups(layer, ...names) {
  return Object.fromEntries(names.map((name) => [name, new Konva.Group({ name }).moveTo(layer)]));
}

/** Each layer's parts, from the bottom up. */
export const parts = {
  ...groups(ground, "picture", "grid", "hindering"),
  ...groups(veil, "fog", "drawings", "walls", "fixtures"),
  ...groups(pieces, "tokens", "names"),
  ...groups(live, "ways", "carried", "marks"),
};

/** Add something that paints itself, whenever its layer is drawn. */
export function painted(part, paint) {
  const shape = new Konva.Shape({ sceneFunc: paint });
  part.add(shape);
  return shape;
}

/** These lie on pictures, so they are the same in a light and a dark theme. */
export const INK = {
  night: "#0d1a17",
  paper: "#ece2cb",
  plate: "#15191ae6",
  white: "#fffaf0",
  turn: "#ffc94d",
  good: "#5fd08a",
  bad: "#ff6b61",
  sky: "#6cc6ff",
  secret: "#c3aef7",
};
export const FONT = "system-ui, sans-serif";
export const calm = matchMedia("(prefers-reduced-motion: reduce)");
