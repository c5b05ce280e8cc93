// Working copies of controls that are elsewhere on the page.
import { controlsIn, isCheckable, setState, stateOf } from "../core/commands.js";
import { all } from "../core/page.js";
import { TEXT_BOX } from "../core/typing.js";

const FOCUSABLE = "button, input, select, summary";

/** A clone without what belongs to the original alone, or is filled in by a script. */
function cloneOf(source) {
  const clone = source.cloneNode(true);
  for (const element of [clone, ...all("*", clone)]) {
    if (element.matches("details")) element.dataset.copyOf = element.id;
    for (const name of ["id", "open", "aria-busy", "data-or-active"]) element.removeAttribute(name);
    if (element.matches("[hx-morph-skip]")) element.replaceChildren();
  }
  // Away from its row, a button must say whom it is about.
  if (clone.matches("button[aria-label]")) clone.textContent = clone.ariaLabel;
  return clone;
}

function identityOf(control) {
  const { form, name, value, localName, dataset } = control;
  const fold = control.closest("details")?.dataset.copyOf;
  const which = control.matches("button") ? [dataset.with, dataset.sign] : isCheckable(control) && value;
  return [form?.dataset.command, form?.dataset.with, fold, localName, name, which].join();
}

/** Notes what the person has opened, entered and focused in `slot`, and returns a function that does it again. */
function remember(slot) {
  const open = all("details[open]", slot).map(({ dataset }) => dataset.copyOf);
  const states = new Map(controlsIn(slot).map((control) => [identityOf(control), stateOf(control)]));
  const focused = slot.contains(document.activeElement) && identityOf(document.activeElement);
  return () => {
    for (const fold of all("details", slot)) fold.open = open.includes(fold.dataset.copyOf);
    for (const control of controlsIn(slot)) {
      if (states.has(identityOf(control))) setState(control, states.get(identityOf(control)));
    }
    if (focused)
      all(FOCUSABLE, slot)
        .find((control) => identityOf(control) === focused)
        ?.focus();
  };
}

/**
 * Keeps copies of `sources` in `slot`. They are replaced only when the sources change, and keep what was entered in
 * them for as long as they are `about` the same thing. Returns whether they started afresh.
 */
export function copyInto(slot, sources, about = "") {
  const clones = sources.filter(Boolean).map(cloneOf);
  const html = clones.map(({ outerHTML }) => outerHTML).join("");
  const isFresh = slot.about !== about || !slot.html;
  if (slot.html === html && slot.about === about) return false;
  Object.assign(slot, { html, about });
  const [restore, focused] = [
    !isFresh && remember(slot),
    slot.contains(document.activeElement) && document.activeElement,
  ];
  slot.replaceChildren(...clones);
  if (restore) restore();
  // The rest of what was being typed must not reach the map's keys. core/typing.js offers it back.
  const isLost = focused && !slot.contains(document.activeElement) && !focused.matches(TEXT_BOX);
  if (isLost) document.getElementById("map-surface").focus({ preventScroll: true });
  return isFresh;
}
