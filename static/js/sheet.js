// Which sheet is open, and which of its chances show.
import { openSheet } from "./connection.js";
import { byId, on, onRender } from "./page.js";
import { dismiss, toast } from "./toasts.js";

export function open(character) {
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

document.addEventListener("done:check", showChances);

document.addEventListener("done:add_character", ({ detail: { reply } }) => {
  byId("maker").open = false;
  open(reply.character_id);
});

document.addEventListener("done:take_character", ({ detail: { element } }) => open(JSON.parse(element.dataset.with).character));

on("change", "[data-portrait]", async (input) => {
  const { character } = input.closest("[data-character]").dataset;
  const body = new FormData();
  body.append("file", input.files[0]);
  input.value = "";
  toast("Sending the picture…", { key: "portrait", kind: "note", actions: {} });
  const response = await fetch(`${document.body.dataset.api}/characters/${character}/portrait`, { method: "POST", body }).catch(() => null);
  if (response?.ok) return dismiss("portrait");
  const refusal = await response?.json().catch(() => null);
  toast(refusal?.detail ?? "The picture did not arrive. It may be too large, or the line may be down.", { key: "portrait" });
});

onRender(() => {
  showChances();
  const character = document.querySelector("[data-character]")?.dataset.character;
  document.querySelector("#roster [aria-current]")?.removeAttribute("aria-current");
  document.querySelector(`[data-open="${character}"]`)?.setAttribute("aria-current", "true");
});
