// Whichever of the tracker's controls are out of sight are copied to the map: the turn's moves and the GM's tools to
// the selected token's card, and the button that goes on to the next turn to the map's corner.
import "./weapon-choice.js";
import { _ } from "../core/i18n.js";
import { all, byId, create, listen, on, onRender, setText } from "../core/page.js";
import { copyInto } from "./copies.js";
import { scene, tokens, watch } from "./records.js";
import { onSelect, selected, setTargets, targets } from "./selection.js";

export const nameOf = (id) => tokens.get(id)?.name ?? byId(`combatant-${id}`)?.querySelector("bdi")?.textContent ?? "";

/** The element, if it is on the page but not in view while the map is. */
const ifOutOfSight = (element) => (scene && byId("map").offsetParent && !element?.offsetParent && element) || null;

/** Says whom the forms in `slot` are for. */
function setTicks(slot, ids) {
  const boxes = [...ids].map((value) => create("input", { type: "checkbox", checked: true, value }));
  for (const box of boxes) box.dataset.tick = "";
  slot.previousElementSibling.replaceChildren(...boxes);
}

// The chance on the button depends on the targets and the distance, so it is asked for again.
const refreshChance = () => document.querySelector(".attack")?.dispatchEvent(new Event("input", { bubbles: true }));

function showMoves() {
  const [slot, source] = [byId("map-attack"), ifOutOfSight(byId("acting"))?.querySelector(".actions")];
  const actor = source?.id.replace("actions-", "");
  const hasMoves = scene.shown && source?.firstElementChild;
  const isWanted = hasMoves && [...selected].some((id) => id === actor || targets.has(id));
  if (copyInto(slot, isWanted ? [source] : [], actor) && isWanted) {
    // The weapon that was last picked is not in the HTML.
    const originals = all("select[data-kept]", source);
    for (const [at, menu] of all("select[data-kept]", slot).entries()) menu.value = originals[at].value;
  }
  setTicks(slot, targets);
  byId("map-turn").hidden = !isWanted;
  if (!isWanted) return;
  const names = { attacker: nameOf(actor), targets: [...targets].map(nameOf).join(", ") };
  const spent = all("#actor .tag").map(({ textContent }) => textContent);
  const untargeted = [...spent, _("Tap a target")].join(" · ");
  setText(byId("map-aim"), targets.size ? _("{attacker} attacks {targets}", names) : untargeted);
  byId("map-turn").classList.toggle("aimed", targets.size > 0);
  refreshChance();
}

/** The GM's tools are for the selection, which unlike the ticks stays as it is when the turn passes. */
function showGmTools() {
  const [ids, isWanted] = [[...selected], scene.gm && selected.size && ifOutOfSight(byId("toolbar"))];
  const fighting = isWanted && ids.every((id) => byId(`combatant-${id}`));
  const harm = isWanted && byId("amount") && byId("tools");
  if (copyInto(byId("map-harm"), [harm], ids.join()) && harm) {
    byId("map-harm").querySelector("select").value = byId("meter").value;
  }
  copyInto(byId("map-condition"), [fighting && byId("condition-fold")], ids.join());
  copyInto(byId("map-end"), [isWanted && byId("end-fight")]);
  for (const id of ["map-harm", "map-condition"]) setTicks(byId(id), ids);
}

/** Fills in the card of the selection. */
export function showTurnControls() {
  const row = selected.size === 1 ? byId(`combatant-${[...selected][0]}`) : null;
  copyInto(byId("map-marks"), [row?.querySelector(".marks")]);
  copyInto(byId("map-steps"), row ? all(":scope > button", row).map(ifOutOfSight) : []);
  showMoves();
  if (byId("map-gm-controls")) showGmTools();
}

export function showNextStep() {
  if (!byId("map-next")) return;
  const steps = ["#next-turn", "#tracker .unrolled .primary", "#round .prompt"];
  const next = steps.map((step) => document.querySelector(step)).find(Boolean);
  copyInto(byId("map-next"), [scene?.shown && ifOutOfSight(byId("round")) && next]);
}

// The fetched form would otherwise tick the selection in the tracker, and so make it a target.
on("focusin", "#map-condition [data-or-active]", (form) => delete form.dataset.orActive, { capture: true });
// As in the tracker, a tick that has been used for damage must not slip into the next attack.
listen("done:adjust_meter", ({ element, command }) => {
  if (element.closest("#map-harm")) setTargets([...targets].filter((id) => !command.characters.includes(id)));
});
listen("done:add_condition", ({ element }) => {
  const summary = element.closest("#map-condition")?.querySelector("summary");
  // Afterwards, since the tracker moves the focus to its own tick.
  queueMicrotask(() => summary?.focus());
});

// A mouse's wheel only goes up and down, and the strip of portraits scrolls sideways.
on("wheel", '[data-panels~="portraits"] #tracker', (strip, { deltaY }) => strip.scrollBy(deltaY, 0), { passive: true });

onSelect(showNextStep);
onRender(showNextStep);
listen("panel", showNextStep);
watch(
  "token",
  (ids) => targets.size && [...ids].some((id) => targets.has(id) || tokens.get(id)?.active) && refreshChance(),
);
