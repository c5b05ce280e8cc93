// Moves each row of the roster into the folder that it names. The server pushes rows one by one, into one list, so
// that a change to a character costs the same with folders as without.
import { lang } from "../core/i18n.js";
import { all, byId, listen, on, onRender } from "../core/page.js";
import { isFiltered } from "../folders/folders.js";

const collator = new Intl.Collator(lang, { numeric: true });
const nameOf = (row) => row.querySelector("bdi").textContent;
const byName = (a, b) => collator.compare(nameOf(a), nameOf(b));
const listIn = (folder) => folder?.querySelector(":scope > .rows");

/** The folders' lists as of the last call. One that is removed takes its rows off the page with it. */
let lists = [];
/** By folder, its size when its characters were last fetched. */
const fetched = new Map();
const filling = new Set();

function homeOf(row) {
  const list = listIn(byId(`folder-${row.dataset.in}`));
  return list ?? byId(row.matches(".hero") ? "listed-heroes" : "loose-characters");
}

function arrange() {
  const roster = byId("roster");
  if (!byId("listed-heroes")) return;
  const focused = document.activeElement;
  // Only a whole new table takes this mark off, and that has listed every row afresh.
  if (!roster.dataset.arranged) {
    for (const list of lists) list.replaceChildren();
    fetched.clear();
    roster.dataset.arranged = "yes";
  }
  const rows = [...lists.flatMap((list) => (list.isConnected ? [] : [...list.children])), ...all("li", roster)];
  for (const row of rows) {
    const home = homeOf(row);
    if (row.parentElement !== home) home.append(row);
  }
  lists = all("[data-folder] > .rows", roster);
  for (const list of lists) {
    const held = [...list.children];
    if (held.some((row, index) => index && byName(held[index - 1], row) > 0)) list.append(...held.sort(byName));
  }
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  fillOpenFolders();
}

/** Of a large library, the page has only some rows. */
function fillOpenFolders() {
  if (isFiltered(byId("roster"))) return;
  for (const folder of all("#roster [data-folder][open]")) {
    const { folder: id, count } = folder.dataset;
    const isShort = listIn(folder).children.length < Number(count);
    folder.toggleAttribute("data-short", isShort && fetched.get(id) === count && !filling.has(id));
    if (isShort && fetched.get(id) !== count && !filling.has(id)) fill(id, count);
  }
}

async function fill(id, count) {
  filling.add(id);
  const answered = await import("./library.js").then(
    ({ fetchFolder }) => fetchFolder(id),
    () => false,
  );
  filling.delete(id);
  if (!answered) return;
  fetched.set(id, count);
  fillOpenFolders();
}

onRender(arrange);
listen("roster:added", arrange);
on("toggle", "#roster [data-folder]", fillOpenFolders, { capture: true });
