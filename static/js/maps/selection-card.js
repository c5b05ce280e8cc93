// The card at the selected token: who it is, and what can be done with them.

import { fieldValue, isCheckable, submit } from "../core/commands.js";
import { _, ngettext } from "../core/i18n.js";
import { all, byId, create, listen, on, onRender, setText } from "../core/page.js";
import { TEXT_BOX } from "../core/typing.js";
import { anchor, boxAround } from "./anchoring.js";
import { zoomForPhone } from "./camera.js";
import { isBlank, scene, tokens, watch } from "./records.js";
import { actingToken, clearSelection, onPick, onSelect, selected, selection, targets, untarget } from "./selection.js";
import { sendCommand } from "./server.js";
import { surface } from "./stage.js";
import { placeTokens, unplaced } from "./tools/place.js";
import { nameOf, showTurnControls } from "./turn-controls.js";

const characters = () => [...selected];
const outsideTheFight = () => characters().filter((id) => !byId(`combatant-${id}`));
const fighting = () => byId("tracker").matches(".running");
const sheetButton = () =>
  selected.size === 1 ? document.querySelector(`#roster [data-open="${characters()[0]}"]:enabled`) : null;

/** If only opponents are selected, the server brings the heroes who are near them into their fight. */
const fightsTheParty = () =>
  selection().every(({ npc, ally }) => npc && !ally) && [...tokens.values()].some(({ npc }) => !npc);

/** Each is named after the field of a token that it edits. */
const TOKEN_FIELDS = "#map-token-fields input";

// While the next tap says where to go, the card leaves the ground around the token clear.
const anchored = anchor("map-selection", () => {
  const group = scene.kind === "mood" || byId("map-send").ariaPressed === "true" ? [] : selection();
  return group.length > 0 && { key: characters().join(), box: boxAround(group), important: actingToken() };
});

function showGmControls(group) {
  byId("map-gm-controls").hidden = !scene.gm;
  for (const id of ["map-hide", "map-token-fields"]) byId(id).hidden = !group.length;
  byId("map-leave").hidden = outsideTheFight().length === selected.size;
  const heroes = fightsTheParty();
  byId("map-fight").hidden = !scene.gm || (fighting() ? !outsideTheFight().length : !heroes && group.length < 2);
  setText(byId("map-fight"), fighting() ? _("Add to the fight") : heroes ? _("Fight the party") : _("Start a fight"));
  setText(byId("map-hide"), group.every(({ hidden }) => hidden) ? _("Show") : _("Hide"));
  for (const box of all(TOKEN_FIELDS)) {
    const values = new Set(group.map((token) => token[box.name]));
    if (isCheckable(box)) box.checked = !values.has(false);
    else if (box !== document.activeElement) box.value = values.size > 1 ? "" : [...values][0];
  }
}

/** A button for each target, which lets it go. A lone target that is the card's own token needs none. */
function showTargets() {
  const list = byId("map-aimed");
  const ids = targets.size === 1 && selected.has([...targets][0]) ? [] : [...targets];
  const aimed = ids.map((id) => ({ id, name: nameOf(id) }));
  const listed = JSON.stringify(aimed.map(({ id, name }) => [id, name]));
  if (list.listed === listed) return;
  list.listed = listed;
  if (list.contains(document.activeElement)) byId("map-surface").focus();
  const buttons = aimed.map(({ id, name }) => {
    const ariaLabel = _("Stop targeting {name}", { name });
    const button = create("button", { type: "button", className: "small", value: id, ariaLabel });
    button.append(create("bdi", { textContent: name }), create("i", { className: "icon x" }));
    return button;
  });
  const heading = create("span", { textContent: ngettext("Target", "Targets", aimed.length) });
  list.replaceChildren(...(aimed.length ? [heading, ...buttons] : []));
}

function meterOf({ label, value, maximum }) {
  const bounds = { max: maximum, low: maximum / 4, high: maximum / 2 + 0.1, optimum: maximum };
  const box = create("span", { textContent: `${label} ` });
  box.append(
    create("b", { textContent: `${value}/${maximum}` }),
    create("meter", { ...bounds, value, ariaLabel: label }),
  );
  return box;
}

/** Health as meters or in words, and conditions. Several tokens are only named. */
function showVitals(group) {
  const [box, [token]] = [byId("map-vitals"), group];
  const row = byId(`combatant-${characters()[0]}`);
  const lone = selected.size === 1;
  const meters = (lone && token?.meters) || [];
  const health = token ? !meters.length && token.health : row?.querySelector(".vitals")?.textContent;
  const unseen = token?.hidden ? _("Hidden") : token?.seen === false && _("Out of the players’ sight");
  // A combatant's conditions are copied from the tracker, with the buttons that end them.
  const facts = lone
    ? [health, ...(row ? [] : (token?.conditions ?? [])), unseen]
    : [characters().map(nameOf).join(", ")];
  const words = facts.filter(Boolean).join(" · ");
  if (box.listed === JSON.stringify([meters, words])) return;
  box.listed = JSON.stringify([meters, words]);
  box.replaceChildren(...meters.map(meterOf), ...(words ? [create("p", { textContent: words })] : []));
}

function showEnterButton() {
  const hasToken = [...tokens.values()].some(({ yours }) => yours);
  const toPlace = !scene.gm && scene.kind !== "mood" && !isBlank() && !hasToken && unplaced()[0];
  byId("map-enter").hidden = !toPlace || byId("map").matches(".previewing");
  if (toPlace) setText(byId("map-enter"), _("Put {name} on the map", { name: toPlace.name }));
}

function closeCard(card) {
  // The rest of what was being typed must not reach the map, where keys move and remove tokens.
  if (card.contains(document.activeElement) && !document.activeElement.matches(TEXT_BOX)) surface.focus();
  card.hidden = true;
  byId("map-several").ariaPressed = byId("map-send").ariaPressed = "false";
  byId("map-more")?.setAttribute("aria-expanded", "false");
}

export function showSelectionCard() {
  const card = byId("map-selection");
  if (!card || !scene) return;
  showEnterButton();
  // A combatant who is ticked in the tracker gets a card even with no token.
  const isOpen = characters().some((id) => tokens.has(id) || byId(`combatant-${id}`));
  if (!isOpen) closeCard(card);
  showTurnControls();
  if (!isOpen) return;
  card.hidden = false;
  const [group, count] = [selection(), selected.size];
  setText(
    byId("map-who"),
    count > 1 ? ngettext("{count} selected", "{count} selected", count) : nameOf(characters()[0]),
  );
  showVitals(group);
  showTargets();
  byId("map-send").hidden = byId("map-several").hidden = scene.kind === "mood";
  byId("map-send").hidden ||= !group.some((token) => token.can_move);
  byId("map-sheet").hidden = !sheetButton();
  if (byId("map-gm-controls")) showGmControls(group);
  anchored.place();
}

export const removeSelected = () =>
  scene.gm && selected.size && sendCommand("remove_tokens", { characters: characters() });

on("click", "#map-several, #map-send", (button) => (button.ariaPressed = String(button.ariaPressed !== "true")));
on("click", "#map-more", (button) => {
  button.ariaExpanded = String(button.ariaExpanded !== "true");
  byId("map-extras").scrollIntoView({ block: "nearest" });
});
on("keydown", "#map-selection", (_card, { key, target }) => {
  if (key === "Escape" && !target.matches("select")) surface.focus();
});
on("click", "#map-leave", (button, { detail }) => {
  const members = detail > 1 ? [] : characters().filter((id) => byId(`combatant-${id}`));
  for (const character of members) submit(button, { type: "remove_combatant", character });
});
on("click", "#map-aimed button", ({ value }) => untarget(value));
on("click", "#map-deselect", clearSelection);
on("click", "#map-enter", () => placeTokens([unplaced()[0].id]).then(() => scene && zoomForPhone()));
on("click", "#map-sheet", () => sheetButton()?.click());
on("click", "#map-remove", removeSelected);
on("click", "#map-hide", () =>
  sendCommand("edit_tokens", { characters: characters(), hidden: !selection().every(({ hidden }) => hidden) }),
);

// A box reports its change only as it is left, and a tap on the map has changed the selection by then.
on("focusin", TOKEN_FIELDS, (box) => (box.characters = characters()));
on("change", TOKEN_FIELDS, (box) => {
  if (box.value && box.reportValidity()) {
    const value = box.type === "number" ? box.valueAsNumber : fieldValue(box);
    const edited = box.characters ?? characters();
    // Sight in the dark belongs to the character, on every scene.
    if (box.name === "dark_sight")
      sendCommand("set_dark_sight", { scene: undefined, characters: edited, cells: value });
    else sendCommand("edit_tokens", { characters: edited, [box.name]: value });
  }
});

on("click", "#map-fight", (button, { detail }) => {
  if (detail > 1) return;
  const party = fightsTheParty() ? { party_on: scene.id } : {};
  if (!fighting()) return submit(button, { type: "start_encounter", characters: characters(), ...party });
  for (const character of outsideTheFight()) submit(button, { type: "add_combatant", character });
});
for (const type of ["start_encounter", "next_turn", "end_encounter"]) listen(`done:${type}`, clearSelection);

onPick(anchored.makeRoom);
onSelect(showSelectionCard);
onRender(showSelectionCard);
listen("panel", showSelectionCard);
watch("token scene sight ground", showSelectionCard);
