// The Props tool's tray, which adds a pin, and the card of whatever is picked.
import { _ } from "../core/i18n.js";
import { all, byId, create, on, setText, toast } from "../core/page.js";
import { focusIn } from "../core/screen.js";
import { anchor } from "../maps/anchoring.js";
import { px, viewCentre } from "../maps/camera.js";
import { rounded } from "../maps/geometry.js";
import { scene } from "../maps/records.js";
import { sendCommand } from "../maps/server.js";
import { toolName, trayControls } from "../maps/toolbox.js";
import { withDraft } from "./painting.js";
import { commandOn, everything, kindOf, nameOf, onPick, pick, picked, pickWithTool } from "./picked.js";

const HANDLE_ROOM_PX = 36;
const CONTROLS = ":is(#map-tray-props, #prop-card)";
let pinning = false;

/** The box around what is picked, however it is turned, with room for its handles. */
function pickedBox() {
  const { x, y, width = 0, height = 0, turn = 0 } = withDraft(picked());
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.abs(part((turn * Math.PI) / 180)));
  const [across, down] = [width * cos + height * sin, width * sin + height * cos].map(
    (length) => length + 2 * px(HANDLE_ROOM_PX),
  );
  return { x: x - across / 2, y: y - down / 2, width: across, height: down };
}
const anchored = anchor("prop-card", () => picked() && { key: picked().id, box: pickedBox() });

const option = (value, textContent) => create("option", { value, textContent });

function showList(list) {
  const things = everything().map((thing) => [
    thing.id,
    kindOf(thing) === "pin" ? _("Pin: {title}", { title: thing.title }) : nameOf(thing),
  ]);
  if (list.listed !== JSON.stringify(things)) {
    list.listed = JSON.stringify(things);
    list.replaceChildren(list.options[0], ...things.map(([id, name]) => option(id, name)));
  }
  list.value = picked()?.id ?? "";
  list.hidden = pinning || !things.length;
}

function showTray() {
  const [card, hadFocus] = [byId("prop-card"), document.activeElement];
  const inUse = toolName === "props" && scene?.gm;
  if (card) card.hidden = !inUse || pinning || !picked();
  if (!inUse || !card) return;
  const [thing, controls] = [picked(), trayControls()];
  const state = pinning ? "pinning" : thing ? kindOf(thing) : "nothing";
  for (const part of all(`${CONTROLS} [data-when]`)) part.hidden = !part.dataset.when.split(" ").includes(state);
  showList(controls.thing);
  if (hadFocus.matches(`${CONTROLS} :not([type=number])`) && !hadFocus.offsetParent)
    byId("map-surface").focus({ preventScroll: true });
  if (!thing) return;
  setText(byId("prop-name"), nameOf(thing));
  controls.concealed.checked = thing.hidden;
  controls.locked.checked = thing.locked;
  byId("pin-readers").hidden = state !== "pin" || thing.shared;
  for (const control of [controls.cells, controls.turn, byId("prop-remove")]) control.disabled = thing.locked;
  anchored.place();
  if (state !== "prop") return;
  if (!controls.cells.beingEdited) controls.cells.value = String(rounded(thing.width / scene.cell, 2));
  if (!controls.turn.beingEdited) controls.turn.value = thing.turn;
}

/** Returns whether a page was waiting to be pinned. */
export function endPinning() {
  const was = pinning;
  pinning = false;
  showTray();
  return was;
}

/** Pins the chosen page, and returns whether one was waiting. */
export function pinAt({ x, y }) {
  const page = pinning && trayControls().page.value;
  if (page) sendCommand("add_pin", { page, x: rounded(x), y: rounded(y) }).then((reply) => pick(reply?.pin_id));
  return endPinning();
}

on("click", "#pin-page", async (button) => {
  const listing = await fetch(`${document.body.dataset.api}/pages`)
    .then((response) => response.json())
    .catch(() => null);
  const pages = listing?.pages?.filter(({ binned }) => !binned);
  if (!pages) return toast(_("The server is not answering."), { near: button });
  if (!pages.length) return toast(_("A pin opens a page. Write one under Journal first."), { near: button });
  if (toolName !== "props") return;
  pinning = true;
  trayControls().page.replaceChildren(...pages.map(({ id, title }) => option(id, title)));
  showTray();
  trayControls().page.focus();
});
on("click", "#pin-here", () => pinAt(viewCentre()));
on("click", "#pin-cancel", endPinning);
on("click", "#prop-library", () => {
  focusIn("scenes", "library-fold");
  byId("library-fold").scrollIntoView({ block: "start" });
});
on("click", "#prop-done", () => pick(null));
on("click", "#prop-remove", (button) => commandOn(picked(), "remove", {}, button));
on("click", "[data-stack]", (button) => commandOn(picked(), "edit", { stack: button.dataset.stack }, button));
on("click", "#prop-copy", async (button) => {
  const reply = await commandOn(picked(), "copy", {}, button);
  if (reply) pick(reply.prop_id);
});

const EDITS = {
  cells: ({ valueAsNumber }) => ({ width: valueAsNumber * scene.cell }),
  turn: ({ valueAsNumber }) => ({ turn: valueAsNumber }),
  locked: ({ checked }) => ({ locked: checked }),
  concealed: ({ checked }) => ({ hidden: checked }),
};

// A number is for the prop that was picked while it was typed, even if a tap on another is what ends the typing.
let typedFor = null;
on("input", "#prop-card [type=number]", (box) => {
  box.beingEdited = true;
  typedFor = picked();
});
on("focusout", "#prop-card [type=number]", (box) => (box.beingEdited = false));
on("change", `${CONTROLS} :is(input, select)`, async (control) => {
  if (control.name === "thing") return pickWithTool(control.value);
  const thing = control.beingEdited ? typedFor : picked();
  control.beingEdited = false;
  if (!(thing && control.name in EDITS && control.reportValidity())) return;
  await commandOn(thing, "edit", EDITS[control.name](control), control);
  showTray();
});
onPick(showTray);
