// Search boxes (`data-filter`) for a list on the page, and buttons that fill in a box (`data-fill`).
import { folded } from "../../search/ranking.js";
import { all, byId, on } from "../page.js";
import { isComposing } from "../typing.js";

const textOf = (item) => folded(item.textContent.trim());

export function applyFilter(box) {
  const typed = folded(box.value.trim());
  const words = typed.split(/\s+/).filter(Boolean);
  const items = all(box.dataset.filter, box.closest("[hx-morph-skip], .panel"));
  const found = items.filter((item) => words.every((word) => textOf(item).includes(word)));
  // The match that Enter takes: the exact name, or else one that begins with what was typed, or has a word that does.
  const tests = [(text) => text === typed, (text) => text.startsWith(typed), (text) => text.includes(` ${typed}`)];
  box.bestMatch = typed && tests.map((passes) => found.find((item) => passes(textOf(item)))).find(Boolean);
  const matches = new Set(found);
  for (const item of items) {
    item.toggleAttribute("data-unmatched", !matches.has(item));
    if (item.matches("button")) item.ariaCurrent = item === box.bestMatch ? "true" : null;
    if (item.matches("details")) item.open = matches.has(item) && words.length > 0;
  }
}

on("input", "[data-filter]", applyFilter);
// Something may have been typed while this module was loading.
for (const box of all("[data-filter]")) if (box.value) applyFilter(box);

on("keydown", "form [data-filter]", (box, event) => {
  if (event.key !== "Enter" || isComposing(event)) return;
  applyFilter(box);
  if (!box.bestMatch) return;
  event.preventDefault();
  box.form.requestSubmit(box.bestMatch);
});

// Sending the form empties its box.
on("submit", "form:has([data-filter])", (form) => applyFilter(form.querySelector("[data-filter]")));

on("click", "[data-fill]", (button) => {
  const box = byId(button.dataset.fill);
  box.value = (box.value.match(/^\d+ ?[x×*] ?/i)?.[0] ?? "") + button.value;
  box.focus();
});
