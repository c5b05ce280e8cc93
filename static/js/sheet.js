// Which sheet is open, and which of its chances show.
import { openSheet } from "./connection.js";
import { byId, on, onRender } from "./page.js";

function open(character) {
  openSheet(character);
  history.replaceState(null, "", `?sheet=${character}`);
}

function showChances() {
  let index = 0;
  for (const group of document.querySelectorAll("#checks [role=radiogroup]")) {
    const options = [...group.querySelectorAll("input")];
    index = index * options.length + options.findIndex((option) => option.checked);
  }
  for (const chance of document.querySelectorAll("[data-chances]")) {
    const text = chance.dataset.chances.split(" ")[index];
    if (chance.textContent !== text) chance.textContent = text;
  }
}

on("click", "[data-open]", (button) => open(button.dataset.open));
on("change", "#checks", showChances);

document.addEventListener("done:add_character", ({ detail: { reply } }) => {
  byId("maker").open = false;
  open(reply.character_id);
});

onRender(() => {
  showChances();
  const character = document.querySelector("[data-character]")?.dataset.character;
  document.querySelector("#roster [aria-current]")?.removeAttribute("aria-current");
  document.querySelector(`[data-open="${character}"]`)?.setAttribute("aria-current", "true");
});
