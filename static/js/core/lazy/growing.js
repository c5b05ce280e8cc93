// Makes text boxes as tall as their text, in a browser that lacks `field-sizing`.
import { all, onRender } from "../page.js";

// The journal's editor fills its panel.
const BOXES = "textarea:not(#page-text)";
/** The width and text that each box was last fitted to. */
const fitted = new WeakMap();
let frame = 0;

function fit(box) {
  const state = () => `${box.offsetWidth} ${box.value}`;
  if (!box.offsetWidth || fitted.get(box) === state()) return;
  // The box is short while it is measured, which would scroll its panel up.
  const panel = box.closest(".panel");
  const scrollTop = panel?.scrollTop;
  box.style.height = "";
  // An empty box's scroll height is that of its placeholder.
  if (box.value) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  if (panel) panel.scrollTop = scrollTop;
  fitted.set(box, state());
}

function fitAll() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => all(BOXES).forEach(fit));
}

// No event says that a script has set a box's text or brought it into view, so these are the ones that lead to it.
for (const type of ["input", "submit", "click", "focusin", "toggle", "resize", "panel", "done", "outbox:refused"]) {
  addEventListener(type, fitAll, { capture: true });
}
onRender(fitAll);
