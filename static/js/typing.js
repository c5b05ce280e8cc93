// Someone else can take a box away while it is being typed in. Its text is offered back, and the rest of the
// sentence goes there: never to the shortcuts, or to a box with the writer's name on it.
import { read } from "./forms.js";
import { byId, on, onRender } from "./page.js";
import { offerText } from "./unsent.js";

export const TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file], [type=color])";
const REASONS = {
  pause_note: "Play has resumed. You were writing a note:",
  add_boundary: "Play has resumed. You were adding a line or veil:",
  add_star: "The stars and wishes were read out. You can send this in the next collection:",
};
// Others close these at any moment, so their text is kept even if the focus has moved on.
const SAFETY_FORMS = "#paused form, [data-command=add_star]";

/** The box that the person is typing in, until they turn to something else. */
let current = null;
/** Boxes with text that has not been sent. */
const edited = new Set();

const isUsable = (box) => box.getClientRects().length > 0 && !box.closest("[inert]");
export const isInterrupted = () => current !== null && !isUsable(current);
export const isComposing = (event) => event.isComposing || event.keyCode === 229; // Safari sets only the code.

on("focusin", "*", (element) => {
  if (element.matches(TEXT_BOX)) current = element;
  // The page itself puts the focus on a panel or the pause.
  else if (!element.matches(".panel, #paused")) current = null;
});
on("focusout", TEXT_BOX, (box) => setTimeout(() => box === current && box !== document.activeElement && isUsable(box) && (current = null)));
on("keydown", "input", (box, event) => event.key === "Enter" && !box.form && edited.delete(box));
on("input", TEXT_BOX, (box) => edited.add((current = box)));
document.addEventListener("pointerdown", ({ target }) => target === current || (current = null));
on("submit", "form", (form) => {
  for (const control of form.elements) edited.delete(control);
});
// A form that closes because it has been sent has interrupted nobody.
document.addEventListener("done", ({ detail: { element } }) => {
  if (current && element.contains(current) && !element.matches(SAFETY_FORMS)) setTimeout(() => isInterrupted() && (current = null));
});

function rescue(box) {
  const command = box.form?.dataset.command && box.matches("[name=text]") ? read(box.form) : null;
  const text = edited.delete(box) ? box.value : "";
  const offer = offerText({ reason: REASONS[command?.type] ?? "The box that you were typing in has closed:", text, command });
  if (box === current) offer.focus();
}

onRender(() => {
  for (const box of edited) {
    if (box.isConnected) continue;
    if (box.value.trim() && !box.matches(".unsent") && (box === current || box.form?.matches(SAFETY_FORMS))) rescue(box);
    edited.delete(box);
  }
});

document.addEventListener(
  "keydown",
  (event) => {
    if (!isInterrupted() || byId("play").inert) return;
    if (["Escape", "Tab"].includes(event.key)) current = null;
    // The focus moves before the key takes effect, so its letter goes into the new box.
    else if ((event.key.length === 1 || isComposing(event)) && !event.ctrlKey && !event.metaKey && !event.altKey) rescue(current);
  },
  { capture: true },
);
