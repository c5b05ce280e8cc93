// The card of the area that is aimed: who is inside, who attacks it, and leaving it on the map.
import { _ } from "../core/i18n.js";
import { all, byId, create, emit, on, onRender, setText } from "../core/page.js";
import { anchor } from "../maps/anchoring.js";
import { boundsOf } from "../maps/geometry.js";
import { scene, tokens, watch } from "../maps/records.js";
import { announce } from "../maps/screen-reader.js";
import { selection, setTargets } from "../maps/selection.js";
import { sendCommand } from "../maps/server.js";
import { surface } from "../maps/stage.js";
import { tokenAt } from "../maps/tokens.js";
import { adjust, aim, answer, drawnArea, isPlaced, onAim, picked } from "./aim.js";

let attackerId = null;
/** What was last ticked and announced, so that an answer which says the same again does neither. */
let [ticked, announced] = ["", ""];

const playable = () => [...tokens.values()].filter((token) => token.can_move);
const isOpponent = ({ npc, ally }) => npc && !ally;
export const attacker = () => tokens.get(attackerId);

/** Left out, it is whoever is selected or acting, or else a player's own character. */
export function setAttacker(id) {
  const usual = [...selection(), ...playable()].filter((token) => token.can_move);
  attackerId = id ?? (usual.find(({ active }) => active) ?? usual[0])?.id;
}

/** The token that a cone or a line comes from. */
const source = () => (aim && aim.shape !== "circle" ? tokenAt(aim, 0) : null);
let sourceId = null;

function followSource() {
  if (source()?.id !== sourceId && source()?.can_move) setAttacker(source().id);
  sourceId = source()?.id;
}

function showAttackers() {
  const [menu, fold] = [byId("area-attacker"), byId("area-attack")];
  if (!attacker()?.can_move) setAttacker();
  const listed = JSON.stringify(playable().map(({ id, name }) => [id, name]));
  if (menu.listed !== listed) menu.replaceChildren(...playable().map(({ id, name }) => new Option(name, id)));
  menu.listed = listed;
  menu.value = attackerId;
  byId("area-by").hidden = playable().length < 2;
  const path = `forms/area?character=${attackerId}`;
  fold.open = Boolean(attackerId);
  if (fold.dataset.fetch === path) return;
  fold.dataset.fetch = path;
  fold.outdated = true;
  emit("panel");
}

const anchored = anchor("area-card", () => {
  const box = answer?.outline.length > 0 && boundsOf(answer.outline, 0, scene);
  return box && { key: "area", box, important: attacker() };
});
export const makeRoomForCard = anchored.makeRoom;
const cardSize = new ResizeObserver(() => requestAnimationFrame(makeRoomForCard));

function showCard() {
  const card = byId("area-card");
  if (!card) return;
  if (!drawnArea()) {
    if (card.contains(document.activeElement)) surface.focus();
    card.hidden = true;
    byId("area-attack").open = false;
    announced = "";
    return;
  }
  card.hidden = false;
  cardSize.observe(card);
  const inside = answer.inside.flatMap((id) => tokens.get(id) ?? []);
  const names = inside.map(({ name }) => name).join(", ");
  const caught = inside.length ? _("Inside: {names}", { names }) : _("You see nobody inside.");
  setText(byId("area-name"), answer.aim.text);
  setText(byId("area-inside"), caught);
  byId("area-keep").hidden = Boolean(picked());
  byId("area-remove").hidden = !picked()?.can_change;
  if (byId("area-hide")) {
    byId("area-keep-hidden").hidden = Boolean(picked()) || !scene.gm;
    byId("area-hide").hidden = !picked() || !scene.gm;
    setText(byId("area-hide"), picked()?.hidden ? _("Show") : _("Hide"));
  }
  showAttackers();
  const hasFriends = attacker() && inside.some((token) => isOpponent(token) === isOpponent(attacker()));
  byId("area-inside").classList.toggle("friends", Boolean(hasFriends));
  if (announced !== answer.aim.text + caught) announce(`${answer.aim.text}. ${caught}`);
  announced = answer.aim.text + caught;
  anchored.place();
}

/** Gives the area to every attack form on the page: the card's, the tracker's and a sheet's. */
function fillForms() {
  const fields = Object.entries(drawnArea() ?? {});
  for (const slot of all("[data-aimed-area]")) {
    if ((slot.listed ?? "[]") === JSON.stringify(fields)) continue;
    slot.listed = JSON.stringify(fields);
    slot.replaceChildren(
      ...fields.map(([name, value]) => create("input", { type: "hidden", name: `area.${name}`, value: `${value}` })),
    );
    // The chance on its button is asked for again.
    slot.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function tickInside() {
  const inside = isPlaced && answer ? answer.inside : [];
  if (ticked !== inside.join()) setTargets(inside);
  ticked = inside.join();
}

export const removePicked = () => picked()?.can_change && sendCommand("remove_area", { area_id: picked().id });

on("click", "#area-hide", (button) =>
  sendCommand("edit_area", { area_id: picked().id, hidden: !picked().hidden }, button),
);
on("change", "#area-attacker", ({ value }) => {
  const follows = !picked() && source()?.id === attackerId;
  setAttacker(value);
  if (follows) adjust({ x: attacker().x, y: attacker().y, snap: false });
  else showCard();
});

onAim(followSource);
onAim(tickInside);
onAim(showCard);
onAim(fillForms);
onRender(fillForms);
watch("token", showCard);
