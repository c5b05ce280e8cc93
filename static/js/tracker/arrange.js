// The GM's tools for arranging the tracker, and dragging a combatant to reorder it.
import { submit } from "../core/commands.js";
import { all, byId, on } from "../core/page.js";

const stillToAct = () => all("#order :is(.active, .waiting)");
const row = (id) => byId(`combatant-${id}`);

function moveCommand(character, places) {
  const ids = stillToAct().map((each) => each.dataset.id);
  const to = ids.indexOf(character) + places;
  if (to < 0 || to >= ids.length) return null;
  return { type: "move_combatant", before: ids.filter((id) => id !== character)[to] ?? null };
}

const TOOLS = {
  up: (id) => moveCommand(id, -1),
  down: (id) => moveCommand(id, 1),
  delay: () => ({ type: "move_combatant", before: null, keep: false }),
  hide: (id) => ({ type: "set_exposure", exposure: "hidden" in row(id).dataset ? "shown" : "hidden" }),
  numbers: (id) => ({ type: "set_side", numbers_shown: !("numbers" in row(id).dataset) }),
  surprise: (id) => ({ type: "set_surprised", surprised: !("surprised" in row(id).dataset) }),
  remove: () => ({ type: "remove_combatant" }),
};

export function arrange(tool, characters) {
  for (const character of characters) {
    const command = TOOLS[tool](character);
    if (command) submit(byId("tracker"), { ...command, character });
  }
}

function middleY(element) {
  const { top, height } = element.getBoundingClientRect();
  return top + height / 2;
}

// Pointer events cover touch too, so no library is needed.
on("pointerdown", "[data-sortable] :is(.active, .waiting) .initiative", (handle, down) => {
  const dragged = handle.closest(".combatant");
  if (!dragged) return;
  const character = dragged.dataset.id;
  const listeners = new AbortController();
  const rowAfter = (y) => stillToAct().find((other) => other !== dragged && y < middleY(other));
  const clearMarker = () =>
    document.querySelector(".drop-before, .drop-last")?.classList.remove("drop-before", "drop-last");
  const duringDrag = (type, handle) => document.addEventListener(type, handle, { signal: listeners.signal });
  const finish = () => {
    listeners.abort();
    clearMarker();
    dragged.style.translate = "";
  };
  const start = rowAfter(down.clientY);
  down.preventDefault();
  duringDrag("pointermove", ({ clientY }) => {
    dragged.style.translate = `0 ${clientY - down.clientY}px`;
    clearMarker();
    (rowAfter(clientY) ?? byId("order")).classList.add(rowAfter(clientY) ? "drop-before" : "drop-last");
  });
  duringDrag("pointercancel", finish);
  duringDrag("pointerup", ({ clientY }) => {
    const before = rowAfter(clientY);
    finish();
    if (before !== start) submit(dragged, { type: "move_combatant", character, before: before?.dataset.id ?? null });
  });
});
