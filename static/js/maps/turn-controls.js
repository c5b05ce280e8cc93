// While the tracker is out of sight, as on a phone, copies of its attack form and its turn button are shown on the map.
import { _ } from "../core/i18n.js";
import { byId, create, listen, onRender } from "../core/page.js";
import { scene, tokens, watch } from "./records.js";
import { onSelect, selection, targets } from "./selection.js";

/** The weapons or rolls of an attack form. */
const menuOf = (form) => form.querySelector(".row > select");

/** Copies `source` into `slot`. The copy stays while `version` is the same, and so does what is picked in it. */
function mirror(slot, source, version) {
  if (slot.version === version) return;
  slot.version = version;
  slot.replaceChildren(...(source ? [source.cloneNode(true)] : []));
  for (const element of slot.querySelectorAll("[id]")) element.removeAttribute("id");
  for (const element of slot.querySelectorAll("[aria-busy]")) element.removeAttribute("aria-busy");
  // Away from its row, a button must say whom it is about.
  if (source?.ariaLabel) slot.firstChild.textContent = source.ariaLabel;
  if (menuOf(slot)) menuOf(slot).value = menuOf(source).value;
}

// The chance on the button depends on the distance, so it is asked for again.
const refreshChance = () => document.querySelector(".attack")?.dispatchEvent(new Event("input", { bubbles: true }));

export function showTurnControls() {
  if (!byId("map-turn")) return;
  const needed = scene?.shown && byId("map").offsetParent && !byId("acting")?.offsetParent;
  const attack = needed && targets.size > 0 && document.querySelector("#acting .attack");
  const steps = [
    `#combatant-${selection()[0]?.id} .next`,
    "#next-turn",
    "#tracker .unrolled .primary",
    "#round .prompt",
  ];
  const next =
    needed && !byId("round")?.offsetParent && steps.map((step) => document.querySelector(step)).find(Boolean);
  mirror(
    byId("map-attack"),
    attack,
    attack && [attack.dataset.with, menuOf(attack)?.textContent, attack.elements.length].join(),
  );
  mirror(byId("map-next"), next, next?.outerHTML);
  const boxes = [...targets].map((value) => create("input", { type: "checkbox", checked: true, value }));
  for (const box of boxes) box.dataset.tick = "";
  byId("map-targets").replaceChildren(...boxes);
  byId("map-turn").hidden = !attack;
  if (!attack) return;
  const nameOf = (row) => row?.querySelector("bdi").textContent;
  const names = [...targets].map((id) => nameOf(byId(`combatant-${id}`))).join(", ");
  byId("map-aim").textContent = _("{attacker} attacks {targets}", { attacker: nameOf(byId("acting")), targets: names });
  refreshChance();
}

onSelect(showTurnControls);
onRender(showTurnControls);
listen("panel", showTurnControls);
watch(
  "token",
  (ids) => targets.size && [...ids].some((id) => targets.has(id) || tokens.get(id)?.active) && refreshChance(),
);
