// The GM's tools for whoever is ticked, and dragging to reorder.
import { submit } from "./commands.js";
import { setState } from "./forms.js";
import { byId, on, onRender } from "./page.js";
import { ticked, untick } from "./ticks.js";

const ahead = () => [...document.querySelectorAll("#order :is(.active, .waiting)")];
const row = (id) => byId(`combatant-${id}`);

function moved(character, places) {
  const ids = ahead().map((each) => each.dataset.id);
  const [from, others] = [ids.indexOf(character), ids.filter((id) => id !== character)];
  if (from + places < 0 || from + places >= ids.length) return null;
  return { type: "move_combatant", before: others[from + places] ?? null };
}

const TOOLS = {
  up: (id) => moved(id, -1),
  down: (id) => moved(id, 1),
  delay: () => ({ type: "move_combatant", before: null, keep: false }),
  hide: (id) => ({ type: "set_exposure", exposure: "hidden" in row(id).dataset ? "shown" : "hidden" }),
  numbers: (id) => ({ type: "set_side", numbers_shown: !("numbers" in row(id).dataset) }),
  surprise: (id) => ({ type: "set_surprised", surprised: !("surprised" in row(id).dataset) }),
  remove: () => ({ type: "remove_combatant" }),
};

export function use(tool, characters = ticked(byId("tracker"), true)) {
  for (const character of characters) {
    const command = TOOLS[tool](character);
    if (command) submit(byId("tracker"), { ...command, character });
  }
}

on("click", "[data-tool]", (button, event) => {
  if (event.detail < 2 || ["up", "down"].includes(button.dataset.tool)) use(button.dataset.tool);
});

// New opponents are ticked for the next fight, unless they have joined this one.
document.addEventListener("done:add_opponents", ({ detail: { reply } }) => {
  for (const id of byId("order") ? [] : reply.character_ids) byId(`picked-${id}`).checked = true;
});

// The ticks for one fight must not bring its cast into the next, whoever starts it.
onRender(() => byId("order") && document.querySelector(".picks")?.reset());

const weapons = new Map();
const wielder = (select) => JSON.parse(select.form.dataset.with).character;
on("change", '.attack [name="weapon"]', (select) => weapons.set(wielder(select), select.value));
onRender(() => {
  for (const select of document.querySelectorAll('.attack [name="weapon"]')) setState(select, weapons.get(wielder(select)));
});

document.addEventListener("done:adjust_meter", ({ detail: { element, command } }) => element.id === "tools" && untick(command.characters));

// Pointer events, and not a library: they cover touch too, and the page has a budget.
on("pointerdown", "[data-sortable] :is(.active, .waiting) .initiative", (handle, down) => {
  const dragged = handle.closest(".combatant");
  const character = dragged.dataset.id;
  const stop = new AbortController();
  const successor = (y) => ahead().find((other) => other !== dragged && y < middle(other));
  const clear = () => document.querySelector(".drop-before, .drop-last")?.classList.remove("drop-before", "drop-last");
  const listen = (type, handle) => document.addEventListener(type, handle, { signal: stop.signal });
  const finish = () => {
    stop.abort();
    clear();
    dragged.style.translate = "";
  };
  const start = successor(down.clientY);
  down.preventDefault();
  listen("pointermove", ({ clientY }) => {
    dragged.style.translate = `0 ${clientY - down.clientY}px`;
    clear();
    (successor(clientY) ?? byId("order")).classList.add(successor(clientY) ? "drop-before" : "drop-last");
  });
  listen("pointercancel", finish);
  listen("pointerup", ({ clientY }) => {
    const before = successor(clientY);
    finish();
    if (before !== start) submit(dragged, { type: "move_combatant", character, before: before?.dataset.id ?? null });
  });
});

function middle(element) {
  const { top, height } = element.getBoundingClientRect();
  return top + height / 2;
}
