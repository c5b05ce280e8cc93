// The page lists only part of a large library. What a search finds of the rest joins the lists.
import { filter } from "../filters.js";
import { byId, on } from "../page.js";

/** Asks after a short lull, dropping an answer that is overtaken, and gives `place` each list with its items. */
function asker(place) {
  let latest = null;
  return (words) => {
    const asking = (latest = setTimeout(async () => {
      const response = await fetch(`${document.body.dataset.page}/roster?${new URLSearchParams({ words })}`).catch(() => null);
      const html = response?.ok ? await response.text() : "";
      if (asking !== latest) return;
      for (const list of new DOMParser().parseFromString(html, "text/html").body.children) place(byId(list.dataset.into), [...list.children]);
      filter(byId("library-search"));
    }, 150));
  };
}

const search = asker((list, items) => list.append(...items.filter(({ id }) => !byId(id))));

const topUp = asker((list, items) => {
  for (const [index, item] of items.entries()) {
    if (byId(item.id)) continue;
    if (index) byId(items[index - 1].id).after(item);
    else list.prepend(item);
  }
});

// A new hero is pushed in before the library's oldest character, who must therefore be on the page.
new MutationObserver((changes) => changes.some(({ removedNodes }) => removedNodes.length) && topUp("")).observe(byId("roster"), { childList: true });

on("input", "#library-search", (box) => search(box.value));
// For what was typed while this was on its way.
if (byId("library-search").value) search(byId("library-search").value);
