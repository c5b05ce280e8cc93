// The card under the map: who is selected, and what can be done with them.
import { submit } from "../commands.js";
import { byId, on, onRender } from "../page.js";
import { go } from "../screen.js";
import { suitPhone } from "./camera.js";
import { isBlank, scene, tokens, watch } from "./records.js";
import { chooseNobody, onSelect, selected, selection } from "./selection.js";
import { vitals } from "./speech.js";
import { absent, place } from "./tools/cast.js";
import { act } from "./wire.js";

const characters = () => [...selected];
const outsideTheFight = () => characters().filter((id) => !byId(`combatant-${id}`));
const fighting = () => byId("tracker").matches(".running");
const sheetButton = () => selected.size === 1 && document.querySelector(`#roster [data-open="${characters()[0]}"]:enabled`);

/** Opponents who are selected alone fight the party. */
const heroesLeftOut = () => (selection().every(({ npc, ally }) => npc && !ally) ? [...tokens.values()].filter(({ npc }) => !npc).map(({ id }) => id) : []);

function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function showGm(group) {
  byId("map-keeping").hidden = !scene.gm;
  const heroes = heroesLeftOut().length;
  byId("map-fight").hidden = !scene.gm || (fighting() ? !outsideTheFight().length : group.length + heroes < 2);
  say("map-fight", fighting() ? "Add to the fight" : heroes ? "Fight the party" : "Start a fight");
  say("map-hide", group.every(({ hidden }) => hidden) ? "Show" : "Hide");
  for (const box of [byId("map-size"), byId("map-torch")]) {
    const values = new Set(group.map((token) => token[box.name]));
    if (box !== document.activeElement) box.value = values.size > 1 ? "" : [...values][0];
  }
}

export function showBar() {
  if (!byId("map-selection") || !scene) return;
  const group = selection();
  const waiting = !scene.gm && scene.kind !== "mood" && !isBlank() && ![...tokens.values()].some(({ yours }) => yours) && absent()[0];
  byId("map-enter").hidden = !waiting || byId("map").matches(".previewing");
  if (waiting) say("map-enter", `Put ${waiting.name} on the map`);
  if (!group.length && byId("map-selection").contains(document.activeElement)) byId("map-surface").focus();
  byId("map-selection").hidden = !group.length;
  if (!group.length) return ["map-several", "map-send"].forEach((id) => (byId(id).ariaPressed = false));
  const [first] = group;
  say("map-who", group.length > 1 ? `${group.length} selected` : first.name);
  const unseen = first.hidden ? "Hidden" : first.seen === false && "Out of the players’ sight";
  say("map-vitals", group.length > 1 ? group.map(({ name }) => name).join(", ") : [...vitals(first), unseen].filter(Boolean).join(" · "));
  byId("map-send").hidden = !group.some((token) => token.can_move);
  byId("map-sheet").hidden = !sheetButton();
  if (byId("map-keeping")) showGm(group);
}

export const removeSelected = () => scene.gm && selected.size && act("remove_tokens", { characters: characters() });

on("click", "#map-several, #map-send", (button) => (button.ariaPressed = button.ariaPressed !== "true"));
on("click", "#map-deselect", chooseNobody);
on("click", "#map-enter", () => place([absent()[0].id]).then(() => scene && suitPhone()));
on("click", "#map-sheet", () => sheetButton().click());
on("click", "#map-remove", removeSelected);
on("click", "#map-hide", () => act("edit_tokens", { characters: characters(), hidden: !selection().every(({ hidden }) => hidden) }));

// A box reports its change only as it is left, and a tap on the map has changed the selection by then.
on("focusin", "#map-size, #map-torch", (box) => (box.characters = characters()));
on("change", "#map-size, #map-torch", (box) => {
  if (box.value && box.reportValidity()) act("edit_tokens", { characters: box.characters ?? characters(), [box.name]: box.valueAsNumber });
});

on("click", "#map-fight", (button, { detail }) => {
  if (detail > 1) return;
  if (!fighting()) return submit(button, { type: "start_encounter", characters: [...heroesLeftOut(), ...characters()] });
  for (const character of outsideTheFight()) submit(button, { type: "add_combatant", character });
});
document.addEventListener("done:start_encounter", ({ detail }) => {
  chooseNobody();
  // Where the story has room beside the map, so has the tracker.
  if (detail.element.id === "map-fight" && byId("log").offsetParent) go("fight");
});

onSelect(showBar);
onRender(showBar);
watch("token scene fog", showBar);
