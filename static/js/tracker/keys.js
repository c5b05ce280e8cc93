// The keyboard shortcuts that everyone has in a fight.
import { tickedIds } from "../core/commands.js";
import { byId, listen } from "../core/page.js";
import { showPanel } from "../core/screen.js";
import { openSheet } from "../sheets/index.js";
import { autoTick, boxes } from "./index.js";

const focusedBox = () => boxes().find((box) => box === document.activeElement);

/** Whoever is ticked, or else has the focus, or else is acting. */
export function chosen() {
  const box = focusedBox();
  return box && !tickedIds(byId("tracker")).length ? [box.value] : tickedIds(byId("tracker"), true);
}

function moveFocus(by) {
  if (!byId("order")?.offsetParent) showPanel("fight");
  const from = boxes().indexOf(focusedBox() ?? document.querySelector(".active [data-tick]"));
  boxes()
    .at((from + by) % boxes().length)
    ?.focus();
}

const KEYS = {
  n: () => (document.querySelector(`#combatant-${chosen()[0]} .next`) ?? byId("next-turn"))?.click(),
  j: () => moveFocus(1),
  k: () => moveFocus(-1),
  a() {
    if (focusedBox()) autoTick(chosen());
    document.querySelector("#tracker .attack .primary")?.click();
  },
  s() {
    const [character] = chosen();
    if (!character) return;
    showPanel("sheets");
    openSheet(character);
  },
};
listen("tracker:key", (key) => KEYS[key]());
