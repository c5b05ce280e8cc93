// The page lists only part of a large library. What a search finds of the rest joins the lists.
import { filter } from "./folds.js";
import { byId, on } from "./page.js";

let timer = null;

async function search(box) {
  const response = await fetch(`${document.body.dataset.page}/roster?${new URLSearchParams({ words: box.value })}`).catch(() => null);
  if (!response?.ok) return;
  for (const list of new DOMParser().parseFromString(await response.text(), "text/html").body.children) {
    byId(list.dataset.into).append(...[...list.children].filter(({ id }) => !byId(id)));
  }
  filter(box);
}

on("input", "#library-search", (box) => {
  clearTimeout(timer);
  timer = setTimeout(search, 150, box);
});
// For what was typed while this was on its way.
if (byId("library-search").value) search(byId("library-search"));
