// Folds that fetch their content when they open, and boxes that search a list.
import { byId, on, onRender } from "./page.js";

const REFRESHING = ["save_encounter", "forget_encounter", "set_campaign_stat", "add_to_sheet"];
const CLOSING = ["ask_for_roll", "oppose", "rest", "add_condition", "start_encounter", "fast_teamwork", "fast_repair", "fast_grant_level"];

const cast = () => byId("roster").textContent + byId("tracker").className;

async function fill(fold) {
  const target = fold.lastElementChild;
  fold.fetched = fold.dataset.fetch;
  fold.cast = cast();
  await htmx.ajax("GET", `${document.body.dataset.page}/${fold.dataset.fetch}`, { source: target, target, swap: "innerHTML" });
  if (fold.open && target.matches(":empty:not(.htmx-request)")) target.textContent = "This did not arrive. Close it and open it again.";
}

// A toggle does not bubble.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.dataset.fetch) return;
    if (target.open) fill(target);
    else target.lastElementChild.replaceChildren();
  },
  { capture: true },
);

document.addEventListener("done", ({ detail: { type, element } }) => {
  if (CLOSING.includes(type)) element.closest("[data-fetch]")?.removeAttribute("open");
  if (REFRESHING.includes(type)) element.closest(".panel")?.querySelectorAll("[data-fetch][open]").forEach(fill);
});

// The server changes a fold's address when what it holds has gone stale.
onRender(() => {
  for (const fold of document.querySelectorAll("[data-fetch][open]")) {
    if (fold.fetched && fold.fetched !== fold.dataset.fetch) fill(fold);
  }
});

on("click", '[data-go="desk"]', () => {
  for (const fold of document.querySelectorAll('.desk [data-fetch^="forms/"][open]')) if (fold.cast !== cast()) fill(fold);
});

export function filter(box) {
  const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const item of box.closest("[hx-morph-skip], .panel").querySelectorAll(box.dataset.filter)) {
    const text = item.textContent.toLowerCase();
    const matches = words.every((word) => text.includes(word));
    item.toggleAttribute("data-unmatched", !matches);
    if (item.matches("details")) item.open = matches && words.length > 0;
  }
}

on("input", "[data-filter]", filter);

on("click", "[data-fill]", (button) => {
  const box = byId(button.dataset.fill);
  box.value = (box.value.match(/^\d+ ?[x×*] ?/i)?.[0] ?? "") + button.value;
  box.focus();
});
