// The canvases. Whatever follows a pointer is alone on the top one, so that a drag redraws nothing else.
import "../../vendor/konva-10.14.0/konva.min.js";
import { byId } from "../core/page.js";

export const { Konva } = window;
// A third pixel a point would double the cost of a frame, for nothing that shows on a moving map.
Konva.pixelRatio = Math.min(devicePixelRatio, 2);

export const surface = byId("map-surface");
export const stage = new Konva.Stage({ container: byId("map-canvas"), width: 1, height: 1, listening: false });
export const [groundLayer, fogLayer, tokenLayer, pointerLayer] = Array.from({ length: 4 }, () => new Konva.Layer());
stage.add(groundLayer, fogLayer, tokenLayer, pointerLayer);

function addGroups(layer, ...names) {
  return Object.fromEntries(names.map((name) => [name, new Konva.Group({ name }).moveTo(layer)]));
}

/** Each layer's groups, from the bottom up. */
export const groups = {
  ...addGroups(groundLayer, "picture", "props", "grid", "hindering"),
  ...addGroups(fogLayer, "fog", "areas", "drawings", "walls", "doorsAndLights"),
  ...addGroups(tokenLayer, "tokens", "names"),
  ...addGroups(pointerLayer, "paths", "dragged", "overlays"),
};

/**
 * Adds a shape that `paint` draws whenever its layer is drawn.
 * @param {(context: import("konva/lib/Context").Context) => unknown} paint
 */
export function addPainted(group, paint) {
  const shape = new Konva.Shape({ sceneFunc: paint });
  group.add(shape);
  return shape;
}

/** Drawn over pictures, so the same in the light and the dark theme. */
export const COLOURS = {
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
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
