// Shows the newer version of boxes that were changed elsewhere while they were being edited here.
import { all, byId, create } from "../core/page.js";
import { arrange } from "./items.js";
import { differences, valuesIn } from "./values.js";

export const hideNewer = () => byId("part-newer")?.remove();

/** `html` is the form as the server has it now, and `changes` the unsaved values. Returns whether any is newer. */
export function showNewer(form, html, changes) {
  hideNewer();
  const fresh = create("template", { innerHTML: html }).content.querySelector("form");
  const now = JSON.parse(fresh.dataset.was);
  const held = Object.fromEntries(Object.keys(changes).map((key) => [key, now[key]]));
  const newer = differences(held, form.was);
  const groups = all("[data-group]", fresh).filter((group) => Object.keys(valuesIn(group)).some((key) => key in newer));
  if (!groups.length) return false;
  form.before(/** @type {any} */ (byId("newer-version")).content.cloneNode(true));
  const box = Object.assign(byId("part-newer"), { newer });
  box.querySelector("fieldset").append(...groups);
  for (const label of all("label[for]", box)) {
    label.nextElementSibling.id = label.htmlFor = `newer-${label.htmlFor}`;
  }
  arrange(box);
  box.focus();
  box.scrollIntoView({ block: "start" });
  return true;
}
