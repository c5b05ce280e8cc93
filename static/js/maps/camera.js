// Which part of the scene is in view. Each scene's view is kept through reconnections and reloads.
import { kept } from "../page.js";
import { boundsOf, clamp, within } from "./geometry.js";
import { only, scene, tokens, watch } from "./records.js";
import { stage, surface } from "./stage.js";

const TOOLBAR = document.body.matches(".display") ? 0 : 64;
/** The least that a cell measures on the screen for a finger to pick a token, and what is comfortable. */
const [TOO_SMALL, CLOSE] = [30, 48];
const followers = [];
/** The point in the middle of the panel and the zoom. Until someone moves it, it is null and all that they know fits. */
let chosen = null;
let [centre, opened, saving] = [{ x: 0, y: 0 }, null, null];
let [fresh, onTheMap] = [false, false];

export let zoom = 1;
export let view = { x: 0, y: 0, width: 1, height: 1 };
export const middle = () => centre;
export const onLook = (handle) => followers.push(handle);
/** A length on the screen, in the scene's pixels. */
export const px = (length) => length / zoom;

export function toScene({ clientX, clientY }) {
  const { left, top } = surface.getBoundingClientRect();
  return { x: view.x + px(clientX - left), y: view.y + px(clientY - top) };
}

const everything = () => ({ x: 0, y: 0, width: scene.width, height: scene.height });

function framing({ x, y, width, height }) {
  const [top, margin] = scene.kind === "mood" || !TOOLBAR ? [0, 0] : [TOOLBAR, 16];
  const fits = Math.max(Math.min((stage.width() - margin) / width, (stage.height() - top - margin) / height), 0.001);
  return { x: x + width / 2, y: y + height / 2 - top / 2 / fits, zoom: fits };
}

/** One lit room on a large map would be a speck, so players get the ground that they know, with room to grow. */
function known() {
  const ground = scene.gm || scene.kind === "mood" ? [] : (only("fog")?.ground ?? []);
  return ground.length ? boundsOf(ground, 2 * scene.cell, scene) : everything();
}

function apply() {
  if (!scene) return;
  const { x, y, zoom: scale } = (scene.kind !== "mood" && chosen) || framing(known());
  [centre, zoom] = [{ x, y }, scale];
  const [width, height] = [px(stage.width()), px(stage.height())];
  view = { x: x - width / 2, y: y - height / 2, width, height };
  stage.setAttrs({ scaleX: zoom, scaleY: zoom, x: -view.x * zoom, y: -view.y * zoom });
  for (const handle of followers) handle();
  if (!fresh || stage.width() === 1) return;
  fresh = false;
  if (!chosen) suitPhone();
}

function choose(next) {
  chosen = next;
  apply();
  clearTimeout(saving);
  saving = setTimeout((id) => kept.set(`camera-${id}`, next), 200, scene.id);
}

const bounded = (scale) => clamp(scale, Math.min(framing(everything()).zoom / 2, zoom), Math.max(4, 240 / scene.cell));

export function look({ x, y }, scale = zoom) {
  choose({ x: clamp(x, 0, scene.width), y: clamp(y, 0, scene.height), zoom: bounded(scale) });
}

export const fit = () => choose(null);
/** The view must not shift under a hand when more ground is revealed. */
export const hold = () => !scene.gm && only("fog") && choose({ ...centre, zoom });
export const pan = (dx, dy) => look({ x: centre.x + px(dx), y: centre.y + px(dy) });

/** The point stays where it is on the screen. */
export function zoomBy(factor, point = centre) {
  const scale = bounded(zoom * factor);
  const share = zoom / scale;
  look({ x: point.x + (centre.x - point.x) * share, y: point.y + (centre.y - point.y) * share }, scale);
}

export function bringIntoView(point) {
  if (!within(view, point, chosen ? -px(40) : 0)) look(point);
}

/** Look closely at a player's own token, or else at whoever is acting, or else at the party. */
export function closeIn() {
  const rank = ({ yours, active, npc }) => 4 * (yours && !scene.gm) + 2 * active + !npc;
  const [token] = [...tokens.values()].filter(rank).sort((a, b) => rank(b) - rank(a));
  if (token) look(token, Math.max(zoom, CLOSE / scene.cell));
}

export function suitPhone() {
  if (TOOLBAR && stage.width() < 600 && scene.kind !== "mood" && scene.cell < px(TOO_SMALL)) closeIn();
}

watch("scene fog", (ids) => {
  if (scene && scene.id !== opened) [opened, chosen, fresh] = [scene.id, kept.get(`camera-${scene.id}`), true];
  if (ids.size || !(chosen || scene.gm)) apply();
});

// The GM often places a player's token after the scene has opened.
watch("token", () => {
  const was = onTheMap;
  onTheMap = [...tokens.values()].some(({ yours }) => yours);
  if (was || !onTheMap || scene.gm || chosen) return;
  fresh = true;
  apply();
});

new ResizeObserver(([{ contentRect: size }]) => {
  if (!size.width || !size.height) return;
  stage.size({ width: size.width, height: size.height });
  apply();
  // Resizing wipes the canvases, and the next frame would come after a blank one.
  stage.draw();
}).observe(surface);
