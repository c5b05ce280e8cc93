// The page lists only part of a large library. A search fetches the matching characters and adds them to the lists.
import { applyFilter } from "../core/lazy/filters.js";
import { all, byId, emit, on } from "../core/page.js";

const DEBOUNCE_MS = 150;

/** Each list of the page with the items that the server has for it, or nothing if it does not answer. */
async function fetchLists(path) {
  const response = await fetch(`${document.body.dataset.page}/${path}`).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => "") : "";
  const lists = all("body > *", new DOMParser().parseFromString(html, "text/html"));
  return lists.map((list) => ({ list: byId(list.dataset.into), items: [...list.children] }));
}

function add(lists, insert) {
  for (const { list, items } of lists) insert(list, items);
  applyFilter(byId("library-search"));
  emit("roster:added");
}

const append = (list, items) => list.append(...items.filter(({ id }) => !byId(id)));

/** Adds the characters of a folder that the page lacks, and returns whether the server answered. */
export async function fetchFolder(id) {
  const lists = await fetchLists(`roster/folders/${id}`);
  add(lists, append);
  return lists.length > 0;
}

/** Makes a debounced search, which ignores outdated answers and calls `insert` with each list and its items. */
function searcher(insert) {
  let latest = null;
  async function fetchMatches(words, timer) {
    const lists = await fetchLists(`roster?${new URLSearchParams({ words })}`);
    if (timer === latest) add(lists, insert);
  }
  return (words) => {
    clearTimeout(latest);
    latest = setTimeout(() => fetchMatches(words, latest), DEBOUNCE_MS);
  };
}

const search = searcher(append);

const refill = searcher((list, items) => {
  for (const [index, item] of items.entries()) {
    if (byId(item.id)) continue;
    if (index) byId(items[index - 1].id).after(item);
    else list.prepend(item);
    // A hero who was pushed while this answer was on its way had nobody to go before.
    refill("");
  }
});

// The server inserts a new hero before the library's oldest character, who must therefore stay on the page.
const losesRow = ({ removedNodes }) => [...removedNodes].some((node) => node.nodeName === "LI" && !node.isConnected);
const rows = new MutationObserver((changes) => changes.some(losesRow) && refill(""));
rows.observe(byId("roster"), { childList: true, subtree: true });

on("input", "#library-search", (box) => search(box.value));
// Something may have been typed while this module was loading.
if (byId("library-search").value) search(byId("library-search").value);
