// The roll forms of a defined game: the menu of all rolls, and the form that opens under one button of a sheet.
import { tickedIds } from "../core/commands.js";
import { all, byId, listen, on, onRender } from "../core/page.js";

/** Shows only what the picked roll asks for, and the targets only if it does damage. */
function followMenus() {
  for (const form of all(".any-roll")) {
    const { asks = "", damages } = form.querySelector('[name="roll"] :checked')?.dataset ?? {};
    for (const ask of all("[data-ask]", form)) {
      ask.hidden = !asks.split(" ").includes(ask.dataset.ask);
      ask.querySelector("input, select").disabled = ask.hidden;
    }
    form.classList.toggle("harmless", damages === undefined);
  }
}
on("change", ".any-roll", followMenus);

// The menu is remembered, so after a weapon's damage the next attack would skip its roll to hit.
listen("done:custom_roll", ({ command }) => {
  for (const { dataset, elements } of all(".any-roll")) {
    const menu = elements.roll;
    if (JSON.parse(dataset.with).character !== command.character || menu.value !== command.roll) continue;
    const { damages } = menu.selectedOptions[0].dataset;
    const toHit = damages && [...menu.options].find((option) => option.dataset.hitsWith === damages);
    if (!toHit) continue;
    menu.value = toHit.value;
    for (const type of ["input", "change"]) menu.dispatchEvent(new Event(type, { bubbles: true }));
  }
});

const openFold = () => document.querySelector('details[name="roll"][open]');
let lastForm = null;

onRender(() => {
  followMenus();
  const form = openFold()?.querySelector("form");
  if (form && form !== lastForm) {
    form.scrollIntoView({ block: "nearest" });
    const ticked = tickedIds(byId("tracker"));
    for (const box of all('[name="targets[]"]', form)) box.checked = ticked.includes(box.value);
  }
  lastForm = form;
});

// The form lies over the sheet, so it closes as a menu does. A toast may hold the answer to its refusal.
on("click", "*", (element) => {
  if (element.isConnected && !element.closest('details[name="roll"], .toast')) openFold()?.removeAttribute("open");
});
on("keydown", 'details[name="roll"][open]', (fold, event) => {
  if (event.key !== "Escape") return;
  fold.open = false;
  fold.querySelector("summary").focus();
});
on("submit", ".one-roll", (form) => form.closest("details").querySelector("summary").focus());

// While a button's form is open, a tap on the button sends the form, or a roll that was set to be secret would be public.
function sendOpenForm(event) {
  const form = event.target.closest?.("button.press")?.parentElement.querySelector(":scope > details[open] form");
  if (!form) return;
  event.stopPropagation();
  if (event.detail < 2) form.requestSubmit();
}
addEventListener("click", sendOpenForm, { capture: true });
