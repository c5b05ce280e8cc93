// The Props tool by keyboard. Keys that are not listed here do what they do with any tool.
import { _, ngettext } from "../core/i18n.js";
import { byId } from "../core/page.js";
import { bringIntoView } from "../maps/camera.js";
import { rounded } from "../maps/geometry.js";
import { cellName } from "../maps/grid.js";
import { scene } from "../maps/records.js";
import { announce } from "../maps/screen-reader.js";
import { surface } from "../maps/stage.js";
import { selectTool, toolName } from "../maps/toolbox.js";
import { withDraft } from "./painting.js";
import { commandOn, everything, kindOf, nameOf, pick, picked, preview, saveDraft } from "./picked.js";

const REST_MS = 600;
const GROWTH = 1.1;
/** A run of keys is one change, and so one step to undo. */
let run = null;

export function describe(thing) {
  const facts = [
    kindOf(thing) === "pin"
      ? _("pin")
      : ngettext("{count} cell wide", "{count} cells wide", rounded(thing.width / scene.cell)),
    thing.turn && ngettext("turned {count} degree", "turned {count} degrees", ((thing.turn % 360) + 360) % 360),
    thing.locked && _("locked"),
    thing.hidden && _("hidden"),
  ];
  return [nameOf(thing), cellName(thing), ...facts].filter(Boolean).join(", ");
}

function endRun(end) {
  const was = run;
  run = null;
  clearTimeout(was?.timer);
  if (was) end(was.thing);
  return Boolean(was);
}

const saveSteps = () => endRun(saveDraft);
export const cancelSteps = () => endRun((thing) => preview(thing, null));

function step(change) {
  if (picked().locked) return announce(_("{name} is locked. Unlock it first.", { name: picked().name }));
  if (run?.thing.id !== picked().id) saveSteps();
  clearTimeout(run?.timer);
  const changes = { ...run?.changes, ...change(withDraft(picked())) };
  run = { thing: picked(), changes, timer: setTimeout(saveSteps, REST_MS) };
  preview(picked(), changes);
  bringIntoView(withDraft(picked()));
  announce(describe(withDraft(picked())));
}

function pickNext(by) {
  saveSteps();
  const things = everything();
  if (!things.length) return announce(_("There are no props or pins."));
  const from = things.indexOf(picked());
  pick(things.at((from < 0 && by < 0 ? -1 : from + by) % things.length).id);
  bringIntoView(picked());
  announce(describe(picked()));
}

const nudge = (across, down) => (event) => {
  const length = scene.cell / (event.shiftKey ? 10 : 2);
  step(({ x, y }) => ({ x: x + across * length, y: y + down * length }));
};
const turnBy = (degrees) => () => step(({ turn }) => ({ turn: (turn + degrees + 360) % 360 }));
const growBy = (factor) => () => step(({ width, height }) => ({ width: width * factor, height: height * factor }));
const restack = (stack) => () => commandOn(picked(), "edit", { stack });

const ALWAYS = { ".": () => pickNext(1), ",": () => pickNext(-1) };
const ON_EITHER = {
  ArrowLeft: nudge(-1, 0),
  ArrowRight: nudge(1, 0),
  ArrowUp: nudge(0, -1),
  ArrowDown: nudge(0, 1),
  Enter: saveSteps,
};
const ON_A_PROP = {
  q: turnBy(-15),
  e: turnBy(15),
  s: growBy(1 / GROWTH),
  g: growBy(GROWTH),
  PageUp: restack("top"),
  PageDown: restack("bottom"),
};

function actionOf(key) {
  if (toolName !== "props") return key === "p" && (() => selectTool("props"));
  const thing = picked();
  return ALWAYS[key] ?? (thing && (ON_EITHER[key] ?? (kindOf(thing) === "prop" && ON_A_PROP[key])));
}

// Captured above the map's own listener, which would pan.
byId("map").addEventListener(
  "keydown",
  (event) => {
    if (event.target !== surface || !scene?.gm || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = scene.kind !== "mood" && actionOf(event.key.length > 1 ? event.key : event.key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    surface.dataset.keyed = "";
    action(event);
  },
  { capture: true },
);
for (const type of ["blur", "pointerdown"]) surface.addEventListener(type, saveSteps);
