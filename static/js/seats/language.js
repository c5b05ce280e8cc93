// Loads the page again once its seat has changed language, here or elsewhere, and keeps what was being typed.
import { readForm } from "../core/commands.js";
import { all, anonymousStorage, on, onRender } from "../core/page.js";

let isLeaving = false;

/** The next page offers each text back, as it does one whose box has closed. */
function keepTyped() {
  const boxes = all("form[data-command] :is(textarea, input:not([type], [readonly]))");
  const offers = boxes
    .filter((box) => box.value.trim() && box.value !== box.defaultValue)
    .map((box) => ({ reason: "", text: box.value, command: box.name === "text" ? readForm(box.form) : null }));
  anonymousStorage.set("unsent", [...(anonymousStorage.get("unsent") ?? []), ...offers]);
}

function prepareToLeave() {
  isLeaving = true;
  addEventListener("pagehide", keepTyped, { once: true });
}

on("submit", ".languages form", prepareToLeave);

onRender(() => {
  if (isLeaving || !document.querySelector('[data-needs="seats/language"]')) return;
  prepareToLeave();
  // A sheet's field is sent when it loses the focus.
  /** @type {HTMLElement} */ (document.activeElement).blur();
  location.reload();
});
