// While the tracker is out of sight, as on a phone, copies of its attack form and its turn button stand on the map.
import { byId, onRender } from "../page.js";
import { scene, tokens, watch } from "./records.js";
import { onSelect, selection, targets } from "./selection.js";

/** The copy is left alone while `about` stays the same, so that what is picked in it stays too. */
function mirror(slot, source, about) {
  if (slot.about === about) return;
  slot.about = about;
  slot.replaceChildren(...(source ? [source.cloneNode(true)] : []));
  for (const element of slot.querySelectorAll("[id]")) element.removeAttribute("id");
  for (const element of slot.querySelectorAll("[aria-busy]")) element.removeAttribute("aria-busy");
  // Away from its row, a button must say whom it is about.
  if (source?.ariaLabel) slot.firstChild.textContent = source.ariaLabel;
  const weapon = slot.querySelector('[name="weapon"]');
  if (weapon) weapon.value = source.elements.weapon.value;
}

// The chance on the button depends on the distance, so it is asked for again.
const forecast = () => document.querySelector(".attack")?.dispatchEvent(new Event("input", { bubbles: true }));

export function showTurn() {
  if (!byId("map-turn")) return;
  const needed = scene?.shown && byId("map").offsetParent && !byId("tracker").offsetParent;
  const attack = needed && targets.size > 0 && document.querySelector("#acting .attack");
  const steps = [`#combatant-${selection()[0]?.id} .next`, "#next-turn", "#tracker .unrolled .primary", "#round .prompt"];
  const next = needed && steps.map((step) => document.querySelector(step)).find(Boolean);
  mirror(byId("map-attack"), attack, attack && [attack.dataset.with, attack.elements.weapon?.textContent, attack.elements.length].join());
  mirror(byId("map-next"), next, next?.outerHTML);
  const boxes = [...targets].map((value) => Object.assign(document.createElement("input"), { type: "checkbox", checked: true, value }));
  for (const box of boxes) box.dataset.tick = "";
  byId("map-targets").replaceChildren(...boxes);
  byId("map-turn").hidden = !attack;
  if (!attack) return;
  const nameOf = (row) => row?.querySelector("bdi").textContent;
  byId("map-aim").textContent = `${nameOf(byId("acting"))} attacks ${[...targets].map((id) => nameOf(byId(`combatant-${id}`))).join(", ")}`;
  forecast();
}

onSelect(showTurn);
onRender(showTurn);
document.addEventListener("panel", showTurn);
watch("token", (ids) => targets.size && [...ids].some((id) => targets.has(id) || tokens.get(id)?.active) && forecast());
