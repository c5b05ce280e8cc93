// The Area tool: placing, turning and sizing an area of effect, by itself or for an attack that has one.
import { _ } from "../core/i18n.js";
import { loadStyle } from "../core/lazy/styles.js";
import { all, byId, listen, on, onRender, setText } from "../core/page.js";
import { showPanel } from "../core/screen.js";
import { bringIntoView, viewCentre } from "../maps/camera.js";
import { distance, rounded } from "../maps/geometry.js";
import { areas, scene, tokens, watch } from "../maps/records.js";
import { targets } from "../maps/selection.js";
import { sendCommand } from "../maps/server.js";
import { tokenAt } from "../maps/tokens.js";
import { registerTool, selectTool, showTrayOptions, toolName, trayControls } from "../maps/toolbox.js";
import { adjust, aim, answer, drawnArea, isPlaced, onAim, pick, picked, putAway } from "./aim.js";
import { attacker, makeRoomForCard, removePicked, setAttacker } from "./card.js";
import { covers } from "./painting.js";

const FIRST_CELLS = 3;
const UNITS = { feet: _("feet"), metres: _("metres") };
/** The shape and size of the attack that is being aimed, which a drag does not stretch. */
let attackExtent = null;
/** Where a cone or a line was last pointed, which is where it goes if it is made a circle. */
let pointedAt = null;

loadStyle("areas");

const angleTo = (to, from = aim) => rounded((Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI);
const centreOf = ({ x, y }) => ({ x, y, snap: false });

function originAt(point) {
  const token = !point.alt && tokenAt(point, 0);
  return token ? centreOf(token) : { x: rounded(point.x), y: rounded(point.y), snap: !point.alt };
}

/** A circle goes to a point. A cone or a line turns to it, and starts from the attacker until it is placed. */
function towards(point, shape = aim.shape) {
  if (shape === "circle") return originAt(point);
  const start = isPlaced && shape === aim.shape ? aim : attacker() && centreOf(attacker());
  pointedAt = point;
  if (!start) return originAt(point);
  return { x: start.x, y: start.y, snap: start.snap, angle: angleTo(tokenAt(point, 0) ?? point, start) };
}

/** Stores a change to an area that lies on the map. Someone else's stays as it is, and this goes on as a copy. */
async function save() {
  if (!picked()) return;
  if (!picked().can_change) return pick(null);
  const { id } = picked();
  if (!(await sendCommand("edit_area", { area_id: id, area: aim })) && picked()?.id === id) pick(id);
}

/** Shows an area that is not placed yet, in the middle of the view. */
function begin(extent) {
  putAway();
  const [{ shape, size }, centre] = [extent, viewCentre()];
  const start = { shape, size: size || 1, angle: 0, ...towards(centre, shape) };
  adjust(start, { place: false, to: size ? null : { x: start.x + FIRST_CELLS * scene.cell, y: start.y } });
}

const trayExtent = () => ({ shape: trayControls().shape.value, size: byId("area-size").valueAsNumber });

function startOver() {
  if (toolName === "area") begin(trayExtent());
}

/** The smallest area on the map that covers a point, unless one is being aimed. */
function areaAt(point) {
  if (isPlaced || attackExtent) return undefined;
  const under = [...areas.values()].filter((area) => area.aim && covers(area, point));
  return under.sort((a, b) => a.aim.size - b.aim.size)[0];
}

function tap(point) {
  if (areaAt(point)) return pick(areaAt(point).id);
  adjust(byId("area-start").ariaPressed === "true" ? originAt(point) : towards(point));
  byId("area-start").ariaPressed = "false";
  save();
}

/** What a drag that begins at `start` does to the area, as a function of where it has come to. */
function dragging(start) {
  const under = areaAt(start);
  if (under) pick(under.id);
  const from = aim;
  const isHeld = under || (isPlaced && answer && covers(answer, start));
  const isAtOrigin = isPlaced && distance(from, start) < 2 * start.reach && !tokenAt(from, 0);
  if (isAtOrigin || (isHeld && (from.shape === "circle" || under))) {
    return ({ x, y, alt = false }) =>
      adjust({ x: rounded(from.x + x - start.x), y: rounded(from.y + y - start.y), snap: !alt });
  }
  if (isHeld || attackExtent) return (point) => adjust(towards(point));
  pick(null);
  return (point) => {
    pointedAt = point;
    adjust(originAt(start), { to: point });
  };
}

async function remove() {
  if (await removePicked()) startOver();
}

registerTool("area", {
  show(isSelected) {
    attackExtent = null;
    if (!isSelected) return putAway();
    byId("area-start").ariaPressed = "false";
    setAttacker();
    startOver();
  },
  tap,
  drag(start) {
    const [before, wasPlaced, move] = [aim, isPlaced, dragging(start)];
    const cancel = () => aim && (picked() ? pick(picked().id) : wasPlaced ? adjust(before) : startOver());
    const drop = () => {
      save();
      makeRoomForCard();
    };
    return { move: (point) => aim && move(point), drop, cancel };
  },
  hover: (point) => aim && !isPlaced && adjust(towards(point), { place: false }),
  remove,
});

on("click", "#area-start", (button) => (button.ariaPressed = String(button.ariaPressed !== "true")));
on("click", "#area-remove", remove);
on("click", "#area-keep, #area-keep-hidden", async (button, { detail }) => {
  // This command names its scene inside `area`.
  const fields = { scene: undefined, area: drawnArea(), hidden: button.id === "area-keep-hidden" };
  const reply = detail < 2 && (await sendCommand("add_area", fields, button));
  if (!reply || !aim) return;
  if (button === document.activeElement) byId("map-surface").focus();
  // An attack that is being aimed may still be made on it. Otherwise the next tap is for another area.
  if (attackExtent) pick(reply.area_id);
  else startOver();
});
on("click", "#area-done", () => (attackExtent ? selectTool("move") : startOver()));
on("input", "#area-size", (box) => box.validity.valid && adjust({ size: box.valueAsNumber }, { place: false }));
on("change", "#area-size", (box) => (box.reportValidity() ? save() : null));
on("change", '#map-tray-area [name="shape"]', ({ value }) => {
  attackExtent = null;
  // A cone and a line start alike, so between those two nothing moves.
  const moves = !picked() && [value, aim.shape].includes("circle");
  const place = moves ? towards(value === "circle" ? (pointedAt ?? aim) : aim, value) : {};
  adjust({ ...place, shape: value }, { place: false });
  save();
});

onAim(() => {
  if (!aim || toolName !== "area") return;
  trayControls().shape.value = aim.shape;
  if (answer) setText(byId("area-units"), UNITS[answer.aim.units]);
  if (byId("area-size") !== document.activeElement && (answer || attackExtent)) byId("area-size").value = aim.size;
  showTrayOptions();
});

const characterOf = (form) => JSON.parse(form.dataset.with).character;
const attackForms = () => all("form:has([data-aimed-area])");

/** Starts aiming, if what is picked in an attack form has an area and its attacker is on the map. */
function aimAttack(form) {
  const option = form.querySelector("option[data-shape]:checked");
  const token = tokens.get(characterOf(form));
  if (!option || !token?.can_move || scene.kind === "mood" || !byId("map-tool-area")) return false;
  const extent = { shape: option.dataset.shape, size: Number(option.dataset.size) };
  if (picked()) return true;
  const place = isPlaced && aim.shape === "circle" ? { ...aim } : tokens.get([...targets].at(-1));
  showPanel("map");
  if (toolName !== "area") selectTool("area");
  setAttacker(token.id);
  attackExtent = extent;
  if (isPlaced && aim.shape === extent.shape) adjust(extent);
  else {
    begin(extent);
    if (place) adjust(towards(place));
    if (place) bringIntoView(place);
  }
  return true;
}

on("change", "form:has([data-aimed-area]) select:has([data-shape])", (menu) => {
  for (const form of attackForms().filter((form) => characterOf(form) === characterOf(menu.form))) {
    form.elements[menu.name].value = menu.value;
  }
  if (aimAttack(menu.form) || !attackExtent) return;
  if (menu.closest("#area-card")) attackExtent = null;
  else selectTool("move");
});

// An attack that has an area is aimed before it is made.
function aimFirst(form, event) {
  if (form.querySelector("[data-aimed-area] input") || !aimAttack(form)) return;
  event.preventDefault();
  event.stopPropagation();
  byId("map-surface").focus();
}
on("submit", "form:has([data-aimed-area])", aimFirst, { capture: true });

listen("done", ({ command }) => command.area && toolName === "area" && selectTool("move"));

// An area that was aimed in one turn must not slip into the next one's attack.
let lastTurn = null;
onRender(() => {
  const { turn } = byId("turn").dataset;
  if (turn !== lastTurn && attackExtent) selectTool("move");
  else if (turn !== lastTurn && aim) {
    setAttacker();
    startOver();
  }
  lastTurn = turn;
});
watch("scene", () => aim && (scene?.id !== aim.scene || scene.kind === "mood") && selectTool("move"));
