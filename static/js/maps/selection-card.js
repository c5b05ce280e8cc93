// The card under the map: who is selected, and what can be done with them.

import { fieldValue, isCheckable, submit } from "../core/commands.js";
import { _, ngettext } from "../core/i18n.js";
import { all, byId, listen, on, onRender, setText } from "../core/page.js";
import { showPanel } from "../core/screen.js";
import { zoomForPhone } from "./camera.js";
import { isBlank, scene, tokens, watch } from "./records.js";
import { vitals } from "./screen-reader.js";
import { clearSelection, onSelect, selected, selection } from "./selection.js";
import { sendCommand } from "./server.js";
import { placeTokens, unplaced } from "./tools/place.js";

const characters = () => [...selected];
const outsideTheFight = () => characters().filter((id) => !byId(`combatant-${id}`));
const fighting = () => byId("tracker").matches(".running");
const sheetButton = () =>
  selected.size === 1 ? document.querySelector(`#roster [data-open="${characters()[0]}"]:enabled`) : null;

/** If only opponents are selected, the heroes on the map join their fight. */
const heroesToAdd = () =>
  selection().every(({ npc, ally }) => npc && !ally)
    ? [...tokens.values()].filter(({ npc }) => !npc).map(({ id }) => id)
    : [];

/** Each is named after the field of a token that it edits. */
const TOKEN_FIELDS = "#map-gm-controls input";

function showGmControls(group) {
  byId("map-gm-controls").hidden = !scene.gm;
  const heroes = heroesToAdd().length;
  byId("map-fight").hidden = !scene.gm || (fighting() ? !outsideTheFight().length : group.length + heroes < 2);
  setText(byId("map-fight"), fighting() ? _("Add to the fight") : heroes ? _("Fight the party") : _("Start a fight"));
  setText(byId("map-hide"), group.every(({ hidden }) => hidden) ? _("Show") : _("Hide"));
  for (const box of all(TOKEN_FIELDS)) {
    const values = new Set(group.map((token) => token[box.name]));
    if (isCheckable(box)) box.checked = !values.has(false);
    else if (box !== document.activeElement) box.value = values.size > 1 ? "" : [...values][0];
  }
}

export function showSelectionCard() {
  if (!byId("map-selection") || !scene) return;
  const group = selection();
  const toPlace =
    !scene.gm &&
    scene.kind !== "mood" &&
    !isBlank() &&
    ![...tokens.values()].some(({ yours }) => yours) &&
    unplaced()[0];
  byId("map-enter").hidden = !toPlace || byId("map").matches(".previewing");
  if (toPlace) setText(byId("map-enter"), _("Put {name} on the map", { name: toPlace.name }));
  if (!group.length && byId("map-selection").contains(document.activeElement)) byId("map-surface").focus();
  byId("map-selection").hidden = !group.length;
  if (!group.length) {
    byId("map-several").ariaPressed = byId("map-send").ariaPressed = "false";
    return;
  }
  const [first] = group;
  setText(
    byId("map-who"),
    group.length > 1 ? ngettext("{count} selected", "{count} selected", group.length) : first.name,
  );
  const unseen = first.hidden ? _("Hidden") : first.seen === false && _("Out of the players’ sight");
  setText(
    byId("map-vitals"),
    group.length > 1
      ? group.map(({ name }) => name).join(", ")
      : [...vitals(first), unseen].filter(Boolean).join(" · "),
  );
  byId("map-send").hidden = !group.some((token) => token.can_move);
  byId("map-sheet").hidden = !sheetButton();
  if (byId("map-gm-controls")) showGmControls(group);
}

export const removeSelected = () =>
  scene.gm && selected.size && sendCommand("remove_tokens", { characters: characters() });

on("click", "#map-several, #map-send", (button) => (button.ariaPressed = String(button.ariaPressed !== "true")));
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
  if (!fighting()) return submit(button, { type: "start_encounter", characters: [...heroesToAdd(), ...characters()] });
  for (const character of outsideTheFight()) submit(button, { type: "add_combatant", character });
});
listen("done:start_encounter", ({ element }) => {
  clearSelection();
  // Where the story has room beside the map, so has the tracker.
  if (element.id === "map-fight" && byId("log").offsetParent) showPanel("fight");
});

onSelect(showSelectionCard);
onRender(showSelectionCard);
watch("token scene sight ground", showSelectionCard);
