// Turns a mouse, fingers or a pen into taps, holds and drags for the selected tool. Two fingers always pan and zoom.
import { lockView, pan, px, toScene, zoomBy } from "./camera.js";
import { clamp, distance, midpoint } from "./geometry.js";
import { scene } from "./records.js";
import { surface } from "./stage.js";
import { tool } from "./toolbox.js";

const HOLD_MS = 550;
const pointers = new Map();
/** The one pointer that is down: how it began, and once it has moved, the drag that it makes.
 * @type {{start: MapPointer, slack: number, drag: ReturnType<MapTool["drag"]>, timer?: number}} */
let press = null;

const onScreen = ({ clientX, clientY }) => ({ x: clientX, y: clientY });
const isInteractive = () => scene && scene.kind !== "mood";

/** A pointer as a tool gets it: a point in the scene, with the modifier keys. `reach` is how far it may miss by. */
function pointerOf(event) {
  const { shiftKey: shift, altKey: alt, ctrlKey, metaKey, pointerType } = event;
  return {
    ...toScene(event),
    shift,
    alt,
    ctrl: ctrlKey || metaKey,
    screen: onScreen(event),
    reach: px(pointerType === "touch" ? 22 : 10),
  };
}

/** @type {MapTool["drag"]} */
function panning(from) {
  let last = from.screen;
  return {
    move({ screen }) {
      pan(last.x - screen.x, last.y - screen.y);
      last = screen;
    },
  };
}

function endPress() {
  const was = press;
  press = null;
  clearTimeout(was?.timer);
  delete surface.dataset.dragging;
  return was;
}

/** Cancels the press or drag, and returns whether there was one. */
export function cancelGesture() {
  const was = endPress();
  was?.drag?.cancel?.();
  return Boolean(was);
}

surface.addEventListener("pointerdown", (event) => {
  if (!isInteractive()) return;
  surface.setPointerCapture(event.pointerId);
  surface.focus({ preventScroll: true, focusVisible: false });
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, onScreen(event));
  cancelGesture();
  lockView();
  if (pointers.size > 1) return;
  const start = pointerOf(event);
  press = { start, slack: event.pointerType === "touch" ? 8 : 4, drag: event.button ? panning(start) : null };
  if (!event.button && tool.hold) press.timer = setTimeout(() => tool.hold?.(start), HOLD_MS);
});

function pinch(event) {
  const before = [...pointers.values()];
  pointers.set(event.pointerId, onScreen(event));
  const after = [...pointers.values()];
  const [from, to] = [midpoint(...before), midpoint(...after)];
  pan(from.x - to.x, from.y - to.y);
  zoomBy(distance(...after) / distance(...before) || 1, toScene({ clientX: to.x, clientY: to.y }));
}

surface.addEventListener("pointermove", (event) => {
  if (!isInteractive()) return;
  if (!pointers.has(event.pointerId)) return tool.hover?.(pointerOf(event));
  if (pointers.size > 1) return pinch(event);
  pointers.set(event.pointerId, onScreen(event));
  if (!press || (!press.drag && distance(press.start.screen, onScreen(event)) < press.slack)) return;
  clearTimeout(press.timer);
  press.drag ??= tool.drag?.(press.start) ?? panning(press.start);
  surface.dataset.dragging = "";
  press.drag.move(pointerOf(event));
});

// On the document, since a pause makes the map inert under a pointer that is still down.
document.addEventListener("pointerup", (event) => {
  if (!pointers.delete(event.pointerId)) return;
  if (!press || !isInteractive() || surface.closest("[inert]")) return cancelGesture();
  const { drag, start } = endPress();
  if (drag) drag.drop?.(pointerOf(event));
  else tool.tap?.(start);
});

document.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && cancelGesture());

// The click that follows a tap would land on whatever the tap has just brought up.
surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
surface.addEventListener("pointerleave", () => tool.leave?.());
surface.addEventListener("contextmenu", (event) => event.preventDefault());

// A trackpad's pinch comes as small turns of the wheel with Ctrl.
surface.addEventListener(
  "wheel",
  (event) => {
    if (!isInteractive()) return;
    event.preventDefault();
    const turn = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    zoomBy(2 ** clamp(-turn / 400, -0.4, 0.4), toScene(event));
  },
  { passive: false },
);
