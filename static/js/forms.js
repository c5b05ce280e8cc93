// Reads a form, or a button, as the command that it stands for.
import { byId, on, valueOf } from "./page.js";

const extras = (element) => JSON.parse(element?.dataset.with ?? "{}");
export const fixed = (element) => ({ type: element.dataset.command, ...extras(element) });

// The first one ticked is the first named, which the rules care about.
let ticks = 0;
on("change", "[data-tick], .chips input", (box) => (box.tickedAt = ++ticks));
const inOrder = (boxes) => [...boxes].sort((a, b) => (a.tickedAt ?? 0) - (b.tickedAt ?? 0));

/** Who is ticked in the tracker, or in the list of targets, that the element belongs to. */
export function ticked(element, orActive) {
  const ids = inOrder(element.closest(".arena").querySelectorAll("[data-tick]:checked")).map((box) => box.value);
  const active = document.querySelector(".combatant.active")?.dataset.id;
  return ids.length || !orActive || !active ? ids : [active];
}

export function untick() {
  for (const box of byId("tracker").querySelectorAll("[data-tick]")) box.checked = false;
}

// Not when someone else ends a turn: the GM may be halfway through using the ticks.
for (const type of ["next_turn", "previous_turn"]) document.addEventListener(`done:${type}`, untick);

// "Whoever is acting" is settled as the form is begun, since the turn may pass before it is sent.
on("focusin", "[data-or-active] input", (input) => {
  for (const id of ticked(input, true)) byId(`tick-${id}`).checked = true;
});

export function read(form, submitter) {
  const command = fixed(form);
  for (const control of inOrder(form.elements)) {
    if (control.name && (!control.matches("button") || control === submitter)) add(command, control);
  }
  const { ticked: name, from } = form.dataset;
  if (name) command[name] = ticked(form, "orActive" in form.dataset);
  if (from) command[from] = [...document.querySelectorAll(`#picks [name="${from}[]"]:checked`)].map(({ value }) => value);
  if (submitter?.dataset.sign) command.by = Number(command.by || 1) * Number(submitter.dataset.sign);
  return { ...command, ...extras(submitter) };
}

function add(command, control) {
  const { name, value } = control;
  if (name.endsWith("[]")) {
    const list = (command[name.slice(0, -2)] ??= []);
    if (control.checked) list.push(value);
  } else if (name.includes(".")) {
    if (control.type === "radio" ? !control.checked : !value) return;
    const path = name.split(".");
    path.slice(0, -1).reduce((group, key) => (group[key] ??= {}), command)[path.at(-1)] = value;
  } else if ("ratio" in control.dataset) {
    command[name] = value.trim() ? value.trim().split(/\s*[:,/ ]\s*/) : null;
  } else {
    command[name] = valueOf(control);
  }
}
