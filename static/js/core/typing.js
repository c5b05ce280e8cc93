// Shortcuts, the on-screen keyboard, and offering back the text of a refused command or of a box that has closed.
// The rest of the sentence goes there: never to the shortcuts, or to a box with the writer's name on it.

import { readForm } from "./commands.js";
import { enqueue, isAnonymous, send, showRefusal, traits } from "./connection.js";
import { _ } from "./i18n.js";
import { anonymousStorage, byId, create, emit, isDisplay, listen, load, on, onRender, toast } from "./page.js";
import { focusIn } from "./screen.js";

export const TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file], [type=color])";
// Others can close these forms at any moment, so their text is rescued even if the focus has moved on.
const SAFETY_FORMS = "#paused form, #questions form";

/** The box that the person is typing in, until they turn to something else. */
let current = null;
/** Boxes with text that has not been sent. */
const edited = new Set();
const offers = new Set();

const isUsable = (box) => box.getClientRects().length > 0 && !box.closest("[inert]");
const isInterrupted = () => current !== null && !isUsable(current);
export const isComposing = (event) => event.isComposing || event.keyCode === 229; // Safari sets only the code.
const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;
const saveOffers = () => anonymousStorage.set("unsent", [...offers]);

export function sendAgain(command) {
  traits[command.type]?.beforeResend?.();
  (command.id ? enqueue : send)(command, (reply) =>
    "ack" in reply ? emit("unsent:done", command) : showRefusal(reply),
  );
}

/** Shows text in a box of its own, and returns the box. With a `command` that takes text, it can be sent from there. */
export function offerText(offer) {
  const { reason, command, text } = offer;
  const { textField, resendLabel } = traits[command?.type] ?? {};
  const box = create("textarea", {
    className: "unsent",
    value: text,
    ariaLabel: _("What you were writing"),
    dir: "auto",
  });
  box.oninput = () => {
    offer.text = box.value;
    saveOffers();
  };
  const close = () => {
    offers.delete(offer);
    saveOffers();
  };
  /** @type {ToastAction[]} */
  const actions = [[_("Discard"), close]];
  if (textField) {
    const resend = () => {
      close();
      sendAgain(box.value === command[textField] ? command : { ...command, [textField]: box.value, id: null });
    };
    actions.unshift([resendLabel ?? (isAnonymous(command) ? _("Send it anonymously") : _("Send it")), resend]);
  }
  offers.add(offer);
  saveOffers();
  toast([reason, box], { key: offer, kind: "note", actions });
  return box;
}
// Not yet, since the features have still to fill in `traits`.
addEventListener("DOMContentLoaded", () => {
  if (isDisplay) return;
  anonymousStorage.get("unsent")?.forEach(offerText);
  if (anonymousStorage.get("typed")) load("seats/typed");
});

listen("outbox:refused", async (refusal) =>
  (await import("./lazy/refused.js")).offerBack(refusal, { offerText, sendAgain }),
);

on("focusin", "*", (element) => {
  if (element.matches(TEXT_BOX)) current = element;
  // The page itself puts the focus on a panel or the pause.
  else if (!element.matches(".panel, #paused")) current = null;
});
on("focusout", TEXT_BOX, (box) => {
  setTimeout(() => {
    if (box === current && box !== document.activeElement && isUsable(box)) current = null;
  });
});
on("keydown", "input", (box, event) => event.key === "Enter" && !isComposing(event) && !box.form && edited.delete(box));
on("input", TEXT_BOX, (box) => {
  current = box;
  edited.add(box);
});
on("pointerdown", "*", (element) => {
  if (element !== current) current = null;
});
on("submit", "form", (form) => {
  for (const control of form.elements) edited.delete(control);
});
// A form that closes because it has been sent has interrupted nobody.
listen("done", ({ element }) => {
  if (!element.contains(current) || element.matches(SAFETY_FORMS)) return;
  setTimeout(() => {
    if (isInterrupted()) current = null;
  });
});

function rescue(box) {
  const command = box.form?.dataset.command && box.matches("[name=text]") ? readForm(box.form) : null;
  const reason = traits[command?.type]?.formClosed ?? _("The box that you were typing in has closed:");
  const offer = offerText({ reason, text: edited.delete(box) ? box.value : "", command });
  if (box === current) offer.focus();
}

onRender(() => {
  for (const box of edited) {
    if (box.isConnected) continue;
    if (box.value.trim() && !box.matches(".unsent") && (box === current || box.form?.matches(SAFETY_FORMS))) {
      rescue(box);
    }
    edited.delete(box);
  }
});

function redirectKey(event) {
  if (!isInterrupted() || byId("play").inert) return;
  if (["Escape", "Tab"].includes(event.key)) current = null;
  // The focus moves before the key takes effect, so its letter goes into the new box.
  else if ((event.key.length === 1 || isComposing(event)) && !hasModifier(event)) rescue(current);
}
document.addEventListener("keydown", redirectKey, { capture: true });

function openSearch() {
  byId("search").dataset.needs = "search/box";
  byId("search").near = document.activeElement;
  byId("search-words").focus();
}
on("click", "#find", openSearch);

/** By key, filled in by the features. @type {Record<string, Shortcut>} */
export const shortcuts = {
  "?": { run: () => focusIn("desk", "keys") },
  "/": { run: openSearch },
  z: { run: () => byId("undo-button")?.click() },
  y: { run: () => byId("redo-button")?.click() },
};

on("keydown", "*", (element, event) => {
  const typing = element.matches(`select, ${TEXT_BOX}`);
  if (event.keyCode === 75 && (event.ctrlKey || event.metaKey) && !event.altKey && !isDisplay) {
    event.preventDefault();
    return openSearch();
  }
  if (event.key === "Escape" && typing && !isComposing(event)) return element.blur();
  // A key that has just moved the focus to a text box was typed for that box.
  if (typing || document.activeElement.matches(TEXT_BOX) || isInterrupted()) return;
  // A fold's text box may be on its way.
  if (element.matches("[open] > :has(+ :empty), #maker[open] *")) return;
  if (hasModifier(event) || !byId("wants-keys")?.checked || byId("paused")) return;
  const shortcut = shortcuts[event.key];
  if (!shortcut || (event.repeat && !shortcut.repeats)) return;
  event.preventDefault();
  shortcut.run();
});

// An on-screen keyboard must hide neither the field nor the X-Card. Safari slides the page under it and does not
// resize it, so the table is fitted to what is left in sight.
const CRAMPED_PX = 560;

function fitToViewport() {
  const { height, offsetTop, scale } = visualViewport;
  const covered = scale < 1.01 && height < document.documentElement.clientHeight - 1;
  const typing = document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");
  document.body.style.setProperty("--visible", covered ? `${height}px` : "");
  document.body.style.setProperty("--scrolled", covered ? `${offsetTop}px` : "");
  document.body.toggleAttribute("data-keyboard", typing && height * scale < CRAMPED_PX && isTouch());
  if (typing && scale < 1.01) document.activeElement.scrollIntoView({ block: "nearest" });
}

export const isTouch = () => matchMedia("(pointer: coarse)").matches;
visualViewport.addEventListener("resize", fitToViewport);
visualViewport.addEventListener("scroll", fitToViewport);
