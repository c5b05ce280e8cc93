// Boxes that search a list on the page.
import { byId, on } from "./page.js";
import { isComposing } from "./typing.js";

const textOf = (item) => item.textContent.trim().toLowerCase();

export function filter(box) {
  const typed = box.value.trim().toLowerCase();
  const words = typed.split(/\s+/).filter(Boolean);
  const items = [...box.closest("[hx-morph-skip], .panel").querySelectorAll(box.dataset.filter)];
  const found = items.filter((item) => words.every((word) => textOf(item).includes(word)));
  // The match that Enter takes: the very name, or else one that begins with what was typed, or has a word that does.
  const likely = [(text) => text === typed, (text) => text.startsWith(typed), (text) => text.includes(` ${typed}`)];
  box.best = typed && likely.map((fits) => found.find((item) => fits(textOf(item)))).find(Boolean);
  const matches = new Set(found);
  for (const item of items) {
    item.toggleAttribute("data-unmatched", !matches.has(item));
    if (item.matches("button")) item.ariaCurrent = item === box.best ? "true" : null;
    if (item.matches("details")) item.open = matches.has(item) && words.length > 0;
  }
}

on("input", "[data-filter]", filter);

on("keydown", "form [data-filter]", (box, event) => {
  if (event.key !== "Enter" || isComposing(event)) return;
  filter(box);
  if (!box.best) return;
  event.preventDefault();
  box.form.requestSubmit(box.best);
});

// Sending the form empties its box.
on("submit", "form:has([data-filter])", (form) => filter(form.querySelector("[data-filter]")));

on("click", "[data-fill]", (button) => {
  const box = byId(button.dataset.fill);
  box.value = (box.value.match(/^\d+ ?[x×*] ?/i)?.[0] ?? "") + button.value;
  box.focus();
});
