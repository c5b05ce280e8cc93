// Reads a form, or a button, as the command that it stands for, and knows what a person has changed in it.
import { valueOf } from "./page.js";
import { inOrder, ticked } from "./ticks.js";

const extras = (element) => JSON.parse(element?.dataset.with ?? "{}");
export const fixed = (element) => ({ type: element.dataset.command, ...extras(element) });

export function read(form, submitter) {
  const command = fixed(form);
  for (const control of inOrder(form.elements)) {
    if (control.name && (!control.matches("button") || control === submitter)) add(command, control);
  }
  const { ticked: name, from } = form.dataset;
  if (name) command[name] = ticked(form, "orActive" in form.dataset);
  if (from) command[from] = [...document.querySelectorAll(`#picks [name="${from}[]"]:checked`)].map(({ value }) => value);
  if (submitter?.dataset.sign) command.by = Number(command.by) * Number(submitter.dataset.sign);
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

export const isBox = (control) => control.matches("[type=checkbox], [type=radio]");
export const controlsIn = (element) => [...element.querySelectorAll("input:not([type=file]), select, textarea")];

/** The property that holds a control's state. */
const held = (control) => (isBox(control) ? "checked" : "value");
export const stateOf = (control) => control[held(control)];

/** The state that the server's HTML gives it. */
export function defaultOf(control) {
  if (control.options) return (control.querySelector("[selected]") ?? control.options[0])?.value ?? "";
  return isBox(control) ? control.defaultChecked : control.defaultValue;
}

/** A list that no longer offers `state` goes back to its default. */
export function setState(control, state) {
  const offered = !control.options || [...control.options].some(({ value }) => value === state);
  const next = offered ? state : defaultOf(control);
  if (stateOf(control) !== next) control[held(control)] = next;
}
