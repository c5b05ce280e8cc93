// The folders of the GM's lists: which are open, and dropping a row into one or out of it.
import { submit } from "../core/commands.js";
import { all, byId, listen, on, onRender, seatStorage } from "../core/page.js";
import { dragged, THING } from "./dragging.js";

const MOST_REMEMBERED = 500;
const opened = new Set(seatStorage.get("folders") ?? []);
/** The id of a folder that was made here and has yet to appear. */
let made = null;

function remember(id, isOpen) {
  opened.delete(id);
  if (isOpen) opened.add(id);
  seatStorage.set("folders", [...opened].slice(-MOST_REMEMBERED));
}

export const isFiltered = (list) =>
  Boolean(list.parentElement.querySelector(".list-bar > [data-filter]")?.value.trim());

/** A filter looks into every folder, and leaves them as they were once it is cleared. */
function showFolders() {
  for (const list of all("[data-list]")) {
    const filtered = isFiltered(list);
    list.toggleAttribute("data-filtered", filtered);
    for (const folder of all("[data-folder]", list)) folder.open = filtered || opened.has(folder.dataset.folder);
  }
  const form = made && byId(`change-${made}`);
  if (!form) return;
  made = null;
  form.open = true;
  form.querySelector("summary").focus();
}

on("click", "[data-folder] > summary", (summary, event) => {
  const folder = summary.closest("details");
  event.preventDefault();
  remember(folder.dataset.folder, !folder.open);
  showFolders();
});
on("input", ".list-bar > [data-filter]", showFolders);
// One may have been opened while this module was loading.
for (const folder of all("[data-folder][open]")) opened.add(folder.dataset.folder);
onRender(showFolders);

on("click", ".list-bar summary", (summary, event) => {
  const fold = summary.closest("details");
  event.preventDefault();
  fold.open = !fold.open;
  if (fold.open) fold.querySelector("input").focus();
});
listen("done:add_folder", ({ reply, element }) => {
  element.closest("details").open = false;
  made = reply.folder_id;
  remember(made, true);
  showFolders();
});
// The form has closed, and the focus must not be lost with it.
listen("done:rename_folder", ({ command }) => byId(`folder-${command.folder}`)?.querySelector("summary").focus());

function clearMarks() {
  for (const element of all("[data-drop]")) delete element.dataset.drop;
}

/** The folder under a dragged row, or else its list. Null if the row cannot go there. */
function targetOf(list, { target, dataTransfer }) {
  if (!dataTransfer.types.includes(THING) || !dragged?.startsWith(`${list.dataset.list}:`)) return null;
  return target.closest("[data-folder]") ?? list;
}

const homeIn = (list) => list.querySelector(`[data-thing="${CSS.escape(dragged)}"]`)?.closest("[data-folder]") ?? list;

function dragOver(list, event) {
  const target = targetOf(list, event);
  if (!target) return;
  const home = homeIn(list);
  clearMarks();
  if (home !== list) list.dataset.drop = "offered";
  if (target === home) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = "move";
  target.dataset.drop = "here";
}
for (const type of ["dragenter", "dragover"]) on(type, "[data-list]", dragOver);
on("dragenter", "body", (_body, { target }) => target.closest("[data-list]") || clearMarks());
document.addEventListener("dragend", clearMarks);

on("drop", "[data-list]", (list, event) => {
  const target = targetOf(list, event);
  clearMarks();
  if (!target) return;
  event.preventDefault();
  const [kind, id] = dragged.split(":");
  submit(list, { type: "move_to_folder", kind, members: [id], folder: target.dataset.folder ?? null });
});
