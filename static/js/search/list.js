// The search's results as a grid: a row each, with a cell for each action. The focus stays in the box.
import { _ } from "../core/i18n.js";
import { all, byId, create } from "../core/page.js";

const box = byId("search-words");
export const grid = create("div", { id: "search-results", ariaLabel: _("Results"), tabIndex: 0, hidden: true });
grid.setAttribute("role", "grid");
const COMBOBOX = { role: "combobox", "aria-haspopup": "grid", "aria-autocomplete": "list", "aria-controls": grid.id };
for (const [name, value] of Object.entries(COMBOBOX)) box.setAttribute(name, value);

let results = [];
/** The row and the cell that Enter takes, and whether the person moved there. */
let marked = { at: 0, cell: 0, byHand: false };

const identity = (result) => result.id ?? `${result.name} ${result.note || result.place}`;
const withRole = (role, ...children) => {
  const element = create("div");
  element.setAttribute("role", role);
  element.append(...children);
  return element;
};

/** Like templates/search/row.html. */
function commandRow({ name, place, note, icon, key }) {
  const picture = create("span", { className: "picture" });
  picture.append(create("i", { className: `icon ${icon ?? "corner-down-right"}` }));
  const words = create("span", { className: "words" });
  words.append(
    create("bdi", { className: "name", textContent: name }),
    " ",
    create("small", { textContent: note || place || "" }),
  );
  const keys = (key || "").split(" ").filter(Boolean);
  return withRole(
    "row",
    withRole("gridcell", picture, words, ...keys.map((textContent) => create("kbd", { textContent }))),
  );
}

export function mark(at, cell = 0, byHand = true) {
  const row = grid.children[at];
  const current = row?.children[cell] ?? row?.children[0];
  marked = { at, cell: current === row?.children[0] ? 0 : cell, byHand };
  for (const other of all("[aria-selected]", grid)) other.removeAttribute("aria-selected");
  if (!current) return box.removeAttribute("aria-activedescendant");
  current.ariaSelected = "true";
  box.setAttribute("aria-activedescendant", current.id);
}

export function move(by) {
  mark((marked.at + by + results.length) % results.length);
  grid.children[marked.at]?.scrollIntoView({ block: "nearest" });
}

/** Returns whether the marked row has such a cell. */
export function moveToCell(cell) {
  const before = marked.cell;
  if (results[marked.at]?.second) mark(marked.at, cell);
  return marked.cell !== before;
}

export function markElement(cell) {
  const row = cell.parentElement;
  mark([...grid.children].indexOf(row), [...row.children].indexOf(cell));
}

export const choice = () => ({ ...marked, result: results[marked.at] });

export function unmark() {
  mark(0, 0, false);
  grid.scrollTop = 0;
}

/** A row that stays is left where it is, since it may be under a finger. The person's mark stays on its result. */
export function showResults(next) {
  const before = new Map(results.map((result) => [identity(result), result.row]));
  const chosen = marked.byHand && results[marked.at] && identity(results[marked.at]);
  results = next.map((result) => ({
    ...result,
    row: result.row ?? before.get(identity(result)) ?? commandRow(result),
  }));
  if (results.length !== grid.children.length || results.some(({ row }, at) => row !== grid.children[at])) {
    grid.replaceChildren(...results.map(({ row }) => row));
  }
  for (const [at, cell] of all("[role=gridcell]", grid).entries()) cell.id = `search-cell-${at}`;
  grid.hidden = !results.length;
  box.ariaExpanded = String(results.length > 0);
  const at = results.findIndex((result) => identity(result) === chosen);
  if (at < 0) mark(0, 0, false);
  else mark(at, marked.cell);
}
