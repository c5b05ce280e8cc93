// Which part of the scene is in view. Each scene's view is kept through reconnections and reloads.
import { byId, isDisplay, onRender, tabStorage } from "../core/page.js";
import { phone } from "../core/screen.js";
import { boundsOf, clamp, within } from "./geometry.js";
import { ground, scene, single, tokens, watch } from "./records.js";
import { stage, surface } from "./stage.js";

const TOOLBAR_PX = isDisplay ? 0 : 64;
/** The least that a cell measures on the screen for a finger to pick a token, and what is comfortable. */
const [MIN_CELL_PX, CLOSE_CELL_PX] = [30, 48];
const viewListeners = [];
/** The centre and zoom that the person has chosen. While it is null, the view fits all the ground that they know. */
let chosen = null;
let [centre, openedId, saveTimer] = [{ x: 0, y: 0 }, null, null];
let [needsFirstZoom, hasOwnToken] = [false, false];
/** Whether the map has a size, and the last turn for which the view went to this player's token. */
let [isShowing, followedTurn] = [false, null];

export let zoom = 1;
export let view = { x: 0, y: 0, width: 1, height: 1 };
/** The part of the canvas that no large panel covers, in the screen's pixels. The camera centres on it. */
let clear = { x: 0, y: 0, width: 1, height: 1 };
/** The same in the scene's pixels. */
export const clearView = () => ({
  x: view.x + px(clear.x),
  y: view.y + px(clear.y),
  width: px(clear.width),
  height: px(clear.height),
});
export const viewCentre = () => centre;
export const onViewChange = (handle) => viewListeners.push(handle);
/** Converts a length on the screen to the scene's pixels. */
export const px = (length) => length / zoom;

export function toScene({ clientX, clientY }) {
  const { left, top } = surface.getBoundingClientRect();
  return { x: view.x + px(clientX - left), y: view.y + px(clientY - top) };
}

/** A phone on its side has the tools at the left and their trays at the right, as map.css lays them out. */
const isSideways = () => phone.matches && innerWidth > innerHeight;
const wholeScene = () => ({ x: 0, y: 0, width: scene.width, height: scene.height });

function cameraFitting({ x, y, width, height }) {
  const [toolbar, margin] = scene.kind === "mood" || !TOOLBAR_PX ? [0, 0] : [TOOLBAR_PX, 16];
  const top = isSideways() ? 0 : toolbar;
  const fits = Math.max(Math.min((clear.width - margin) / width, (clear.height - top - margin) / height), 0.001);
  return { x: x + width / 2, y: y + height / 2 - top / 2 / fits, zoom: fits };
}

/** One lit room on a large map would be a speck, so players get the ground that they know, with room to grow. */
function knownGround() {
  if (scene.gm || scene.kind === "mood" || !ground.size) return wholeScene();
  const corners = [...ground.values()].map(({ box }) => [box.x, box.y, box.x + box.width, box.y + box.height]);
  return boundsOf(corners, 2 * scene.cell, scene);
}

function apply() {
  if (!scene) return;
  const { x, y, zoom: scale } = (scene.kind !== "mood" && chosen) || cameraFitting(knownGround());
  [centre, zoom] = [{ x, y }, scale];
  const [width, height] = [px(stage.width()), px(stage.height())];
  view = { x: x - px(clear.x + clear.width / 2), y: y - px(clear.y + clear.height / 2), width, height };
  stage.setAttrs({ scaleX: zoom, scaleY: zoom, x: -view.x * zoom, y: -view.y * zoom });
  for (const handle of viewListeners) handle();
  if (!needsFirstZoom || stage.width() === 1) return;
  needsFirstZoom = false;
  if (!chosen) zoomForPhone();
}

function setCamera(next) {
  chosen = next;
  apply();
  clearTimeout(saveTimer);
  saveTimer = setTimeout((id) => tabStorage.set(`camera-${id}`, next), 200, scene.id);
}

const clampZoom = (scale) =>
  clamp(scale, Math.min(cameraFitting(wholeScene()).zoom / 2, zoom), Math.max(4, 240 / scene.cell));

export function lookAt({ x, y }, scale = zoom) {
  setCamera({ x: clamp(x, 0, scene.width), y: clamp(y, 0, scene.height), zoom: clampZoom(scale) });
}

export const fit = () => setCamera(null);
/** Fixes a player's view, so that it does not shift under their pointer when more ground is revealed. */
export const lockView = () => !scene.gm && single("sight") && setCamera({ ...centre, zoom });
export const pan = (dx, dy) => lookAt({ x: centre.x + px(dx), y: centre.y + px(dy) });

/** Zooms around a point, which stays where it is on the screen. */
export function zoomBy(factor, point = centre) {
  const scale = clampZoom(zoom * factor);
  const share = zoom / scale;
  lookAt({ x: point.x + (centre.x - point.x) * share, y: point.y + (centre.y - point.y) * share }, scale);
}

function isUnderPanel({ x, y }) {
  const { left, top } = surface.getBoundingClientRect();
  const topmost = document.elementFromPoint(left + (x - view.x) * zoom, top + (y - view.y) * zoom);
  return Boolean(topmost?.closest(".panel:not(.map), .alerts, .strip"));
}

export function bringIntoView(point) {
  if (!within(clearView(), point, chosen ? -px(40) : 0) || (isShowing && isUnderPanel(point))) lookAt(point);
}

/** Zooms in on a player's own token, or else at whoever is acting, or else at the party. */
export function zoomToToken() {
  const rank = ({ yours, active, npc }) => (yours && !scene.gm ? 4 : 0) + (active ? 2 : 0) + (npc ? 0 : 1);
  const [token] = [...tokens.values()].filter(rank).sort((a, b) => rank(b) - rank(a));
  if (token) lookAt(token, Math.max(zoom, CLOSE_CELL_PX / scene.cell));
}

/** On a phone, zooms in if tokens would be too small to tap. */
export function zoomForPhone() {
  const isSmall = phone.matches || clear.width < 600;
  if (TOOLBAR_PX && isSmall && scene.kind !== "mood" && scene.cell < px(MIN_CELL_PX)) zoomToToken();
}

/** On a phone, goes to a player's token once in each of its turns, and again if the map `reopens` without it in view. */
function followOwnTurn(reopens = false) {
  if (!isShowing || !phone.matches || !scene || scene.gm || scene.kind === "mood") return;
  const token = [...tokens.values()].find(({ yours, active }) => yours && active);
  const turn = token && `${scene.id} ${token.id} ${byId("turn").dataset.turn}`;
  const isDue = token && (turn !== followedTurn || (reopens && !within(view, token, -px(40))));
  followedTurn = turn;
  // The map must not shift under a finger.
  if (!isDue || "dragging" in surface.dataset) return;
  // No closer than a finger needs, so that opponents a move away stay in view.
  if (scene.cell < px(MIN_CELL_PX)) return lookAt(token, (MIN_CELL_PX + 1) / scene.cell);
  // Centring a small map that is all in view would only push part of it off the screen.
  if (!within(view, { x: 0, y: 0 }, 0) || !within(view, { x: scene.width, y: scene.height }, 0)) lookAt(token);
}

watch("scene ground", (ids) => {
  if (scene && scene.id !== openedId) {
    [openedId, chosen, needsFirstZoom] = [scene.id, tabStorage.get(`camera-${scene.id}`), true];
  }
  if (ids.size || !(chosen || scene.gm)) apply();
});

// The GM often places a player's token after the scene has opened.
watch("token", () => {
  const was = hasOwnToken;
  hasOwnToken = [...tokens.values()].some(({ yours }) => yours);
  if (was || !hasOwnToken || scene.gm || chosen) return;
  needsFirstZoom = true;
  apply();
});

watch("token scene", () => followOwnTurn());
onRender(() => followOwnTurn());

function resize() {
  const [size, part] = [surface, byId("map-clear")].map((element) => element.getBoundingClientRect());
  const wasShowing = isShowing;
  isShowing = size.width > 0 && size.height > 0;
  if (!isShowing) return;
  clear = { x: part.x - size.x, y: part.y - size.y, width: part.width, height: part.height };
  stage.size({ width: size.width, height: size.height });
  apply();
  // Between several panels, the whole scene would be a thumbnail.
  if (scene && !chosen && !phone.matches && clear.width < size.width / 3) zoomForPhone();
  followOwnTurn(!wasShowing);
  // Resizing wipes the canvases, and the next frame would come after a blank one.
  stage.draw();
}
const sizes = new ResizeObserver(resize);
for (const element of [surface, byId("map-clear")]) sizes.observe(element);
