// Dragging a row of one of the GM's lists. The drag carries the row's `data-thing`, as in "scene:ID".
import { on } from "../core/page.js";

export const THING = "application/x-storytable-thing";

/** What is being dragged from this page, since a drag's data cannot be read until the drop. */
export let dragged = null;

on("dragstart", "[data-thing]", (row, { dataTransfer, target }) => {
  // Selected text in one of the row's boxes can be dragged too.
  if (target.matches("input, textarea")) return;
  dragged = row.dataset.thing;
  dataTransfer.setData(THING, dragged);
  dataTransfer.effectAllowed = "all";
});
// A row that is swapped away during its drag sends no `dragend`.
for (const type of ["dragend", "pointerdown"]) document.addEventListener(type, () => (dragged = null));

// In a draggable row, some browsers would not let the mouse select a form's text or move its slider.
on("pointerdown", "[data-thing]", (row, { target }) => (row.draggable = !target.closest("input, textarea, select")));
