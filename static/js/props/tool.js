// The Props tool: picking and dragging props and pins.
import { _ } from "../core/i18n.js";
import { px } from "../maps/camera.js";
import { distance, nearest } from "../maps/geometry.js";
import { pins, scene } from "../maps/records.js";
import { announce } from "../maps/screen-reader.js";
import { addPainted, groups, surface } from "../maps/stage.js";
import { registerTool, toolName, trayControls } from "../maps/toolbox.js";
import "./dropping.js";
import { covers, DRAGS, handleAt, paintFrame } from "./handles.js";
import { cancelSteps, describe } from "./keys.js";
import { stacked, withDraft } from "./painting.js";
import { commandOn, kindOf, pick, picked, preview, saveDraft } from "./picked.js";
import { endPinning, pinAt } from "./tray.js";

// A pin's head is above the point that it marks.
const PIN_HEAD_PX = 18;

function thingAt(pointer) {
  const toHead = ({ x, y }) => distance({ x, y: y - px(PIN_HEAD_PX) }, pointer);
  const props = stacked();
  return (
    nearest(pins.values(), toHead, Math.max(pointer.reach, px(PIN_HEAD_PX))) ??
    props.findLast((prop) => covers(prop, pointer)) ??
    props.findLast((prop) => covers(prop, pointer, pointer.reach))
  );
}

const pickedProp = () => (picked() && kindOf(picked()) === "prop" ? withDraft(picked()) : null);

/** What a drag from here takes hold of, and how. The picked prop comes before those that lie on it. */
function gripAt(pointer) {
  const [prop, thing] = [pickedProp(), thingAt(pointer)];
  const handle = prop && !prop.locked && handleAt(prop, pointer);
  if (handle) return { thing: prop, how: handle };
  if (prop && !prop.locked && !thing?.page && covers(prop, pointer)) return { thing: prop, how: "move" };
  return thing && !thing.locked ? { thing, how: "move" } : null;
}

registerTool("props", {
  tap(pointer) {
    if (pinAt(pointer)) return;
    pick(thingAt(pointer)?.id);
    announce(picked() ? describe(picked()) : _("Nothing is picked."));
  },
  drag(start) {
    const { thing, how } = gripAt(start) ?? {};
    if (!thing) return null;
    pick(thing.id);
    const snaps = ({ shift }) => kindOf(thing) === "prop" && shift !== trayControls().snap.checked;
    return {
      move: (to) => preview(thing, DRAGS[how](thing, start, to, snaps(to))),
      drop: (to) => saveDraft(thing, how === "move" && snaps(to) ? { snap: true } : {}),
      cancel: () => preview(thing, null),
    };
  },
  hover: (pointer) => (surface.dataset.grip = gripAt(pointer)?.how ?? ""),
  cancel() {
    if (cancelSteps() || endPinning()) return true;
    const was = picked();
    pick(null);
    return Boolean(was);
  },
  remove: () => picked() && commandOn(picked(), "remove"),
  show: () => pick(null),
});

addPainted(groups.overlays, (context) => {
  if (toolName === "props" && scene?.gm && pickedProp()) paintFrame(context, pickedProp());
});
