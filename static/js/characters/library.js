// The page lists only part of a large library. A search fetches the matching characters and adds them to the lists.
import { applyFilter } from "../core/lazy/filters.js";
import { all, byId, on } from "../core/page.js";

const DEBOUNCE_MS = 150;

/** Makes a debounced search, which ignores outdated answers and calls `insert` with each list and its items. */
function searcher(insert) {
  let latest = null;
  async function fetchMatches(words, timer) {
    const url = `${document.body.dataset.page}/roster?${new URLSearchParams({ words })}`;
    const response = await fetch(url).catch(() => null);
    const html = response?.ok ? await response.text() : "";
    if (timer !== latest) return;
    const lists = all("body > *", new DOMParser().parseFromString(html, "text/html"));
    for (const list of lists) insert(byId(list.dataset.into), [...list.children]);
    applyFilter(byId("library-search"));
  }
  return (words) => {
    clearTimeout(latest);
    latest = setTimeout(() => fetchMatches(words, latest), DEBOUNCE_MS);
  };
}

const search = searcher((list, items) => list.append(...items.filter(({ id }) => !byId(id))));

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
new MutationObserver((changes) => changes.some(({ removedNodes }) => removedNodes.length) && refill("")).observe(
  byId("roster"),
  { childList: true },
);

on("input", "#library-search", (box) => search(box.value));
// Something may have been typed while this module was loading.
if (byId("library-search").value) search(byId("library-search").value);
