// The parts of a form that follow what is picked in it: lists of items, a starting row's cells, an outcome's boxes.
import { _ } from "../core/i18n.js";
import { all, create, on, setText } from "../core/page.js";
import { isComposing } from "../core/typing.js";
import { boxIn, isBlank, itemsOf } from "./values.js";

const changed = (form) => form.dispatchEvent(new Event("input", { bubbles: true }));

/** Shows the boxes that matter now, and gives each starting row one cell for each column. */
export function arrange(form) {
  for (const box of all("[data-unless-blank]", form)) box.hidden = !boxIn(form, box.dataset.unlessBlank).value;
  for (const box of all("[data-for-order]", form)) {
    box.hidden = !box.dataset.forOrder.split(" ").includes(boxIn(form, "order").value);
  }
  const columns = itemsOf(form.querySelector('[data-list="columns"]'));
  for (const cells of all(".row-cells", form)) arrangeCells(cells, columns);
}

function arrangeCells(cells, columns) {
  const labels = columns.map((column) => {
    const cell = all("input", cells).find((each) => each.column === column) ?? newCell(cells, column);
    setText(cell.previousSibling, boxIn(column, "name").value || _("New column"));
    cell.placeholder = boxIn(column, "default").value;
    return cell.parentElement;
  });
  const isInOrder = labels.length === cells.children.length && labels.every((each, n) => each === cells.children[n]);
  if (!isInOrder) cells.replaceChildren(...labels);
}

function newCell(cells, column) {
  const saved = new Map(Object.entries(JSON.parse(cells.dataset.cells)));
  const value = saved.get(boxIn(column, "id").value) ?? "";
  const cell = create("input", { value, column, maxLength: 200, autocomplete: "off", dir: "auto" });
  create("label").append(create("bdi"), cell);
  return cell;
}

function append(list, template) {
  const count = itemsOf(list).length;
  list.querySelector("ol").append(template.content.cloneNode(true));
  changed(list.form);
  boxIn(itemsOf(list)[count], "name").focus();
}

const addItem = (list) => append(list, list.querySelector("template"));

on("click", "[data-item-does]", (button) => {
  const [list, item] = [button.closest("[data-list]"), button.closest(".item")];
  const action = button.dataset.itemDoes;
  if (action === "add") return addItem(list);
  // The neighbour moves, so that the button keeps the focus.
  if (action === "up" && item.previousElementSibling) item.after(item.previousElementSibling);
  if (action === "down" && item.nextElementSibling) item.before(item.nextElementSibling);
  if (action === "remove") {
    list.querySelector(":scope > button").focus();
    item.remove();
  }
  changed(list.form);
});

on("click", "[data-ready-set]", (button) =>
  append(button.form.querySelector("[data-list]"), button.nextElementSibling),
);

// Enter in the last item's name starts another, so that a list can be typed in one go. In a blank one it saves.
on("keydown", '.part-form .item:last-child [name="name"]', (box, event) => {
  const list = box.closest("[data-list]");
  if (event.key !== "Enter" || isComposing(event) || isBlank(box.closest(".item"))) return;
  if (boxIn(box.closest(".item"), "id")?.value || box.defaultValue || list.dataset.list === "outcomes") return;
  event.preventDefault();
  addItem(list);
});

on("change", "[data-wording]", (select) => {
  const { boxes, fixed } = select.selectedOptions[0].dataset;
  for (const condition of all("[data-condition]", select.closest(".item"))) {
    const key = condition.dataset.condition;
    condition.hidden = !boxes.split(" ").includes(key);
    if (condition.hidden) boxIn(condition, key).value = JSON.parse(fixed)[key] ?? "";
  }
  changed(select.form);
});
