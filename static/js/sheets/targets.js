// Says on the open sheet whom its attacks will be made at. Whatever can tick a target loads this module.
import { tickedIds } from "../core/commands.js";
import { ngettext } from "../core/i18n.js";
import { byId, onRender, setText } from "../core/page.js";

export const characterOf = (element) => element.closest("[data-character]").dataset.character;
export const tickedTargets = (element) => tickedIds(byId("tracker")).filter((id) => id !== characterOf(element));

function nameTargets() {
  const line = byId("sheet-targets");
  if (!line) return;
  const ids = line.parentElement.querySelector("[data-attack], [data-offers]") ? tickedTargets(line) : [];
  const names = ids.map((id) => byId(`combatant-${id}`).querySelector(".called bdi").textContent).join(", ");
  const text = ngettext("Target: {names}. One tap attacks.", "Targets: {names}. One tap attacks.", ids.length, {
    names,
  });
  setText(line, ids.length ? text : "");
}

// The tracker ticks and unticks boxes in its own handlers of these events.
for (const type of ["input", "focusin", "keyup", "done"])
  document.addEventListener(type, () => setTimeout(nameTargets));
onRender(nameTargets);
