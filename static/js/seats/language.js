// Loads the page again once its seat has changed language, here or elsewhere, and keeps what was being typed.
import { on, onRender } from "../core/page.js";
import { keepTyped } from "./typed.js";

let isLeaving = false;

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
