// Reads a part's form as the values of `edit_game`.
import { all } from "../core/page.js";

export const itemsOf = (list) => (list ? all(":scope > ol > .item", list) : []);
export const boxIn = (element, name) => element.querySelector(`[name="${name}"]`);

function read(control) {
  if (control.type === "checkbox") return control.checked;
  if (control.value.trim() === "") return null;
  if ("formula" in control.dataset) return control.value.replaceAll("\n", " ");
  return control.type === "number" ? control.valueAsNumber : control.value;
}

/** A cell is typed as text, whatever its column holds. What is not a number is left for the server to refuse. */
function cellValue(control, column) {
  const value = read(control);
  const isNumber = boxIn(column, "kind").value === "number" && /^\s*[-+]?\d+\s*$/.test(value ?? "");
  return isNumber ? Number(value) : value;
}

/** A new column has no id yet, so its cells go by its name. A capital keeps that from matching another column's id. */
function keyOf(column) {
  const [id, name] = [boxIn(column, "id").value, boxIn(column, "name").value.trim()];
  return id || name.replace(/[a-z]/, (letter) => letter.toUpperCase());
}

/** Each box gets the `path` by which the server names it in a mistake. */
function readItem(item, path, listKey) {
  const values = {};
  for (const control of all("[name]", item)) {
    control.path = `${path}.${control.name}`;
    values[control.name] =
      listKey === "columns" && control.name === "default" ? cellValue(control, item) : read(control);
  }
  for (const cell of all(".row-cells input", item)) {
    const key = keyOf(cell.column);
    cell.path = `${path}.values.${key}`;
    if (key && read(cell) !== null) values.values = { ...values.values, [key]: cellValue(cell, cell.column) };
  }
  return values;
}

export const isBlank = (item) => all("input", item).every(({ value }) => !value.trim());

/** The values of a form, or of a group in it. An item in which nothing is typed is left out. */
export function valuesIn(element) {
  const values = {};
  for (const control of all("[name]", element)) {
    control.path = control.closest(".item") ? null : control.name;
    if (control.path) values[control.name] = read(control);
  }
  for (const list of all("[data-list]", element)) {
    const key = list.dataset.list;
    const items = itemsOf(list).filter((item) => !isBlank(item));
    values[key] = items.map((item, index) => readItem(item, `${key}.${index}`, key));
  }
  return values;
}

export function differences(values, saved) {
  const differs = ([key, value]) => JSON.stringify(value) !== JSON.stringify(saved[key]);
  return Object.fromEntries(Object.entries(values).filter(differs));
}
