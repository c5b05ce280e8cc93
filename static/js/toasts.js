import { byId } from "./page.js";

const SECONDS = 8;

/** Show a message. One with `actions` stays until it is answered; one with a `key` replaces its forerunner;
 * one that is `near` an element shows beside it. */
export function toast(content, { key = content, actions, kind = "problem", near } = {}) {
  dismiss(key);
  const box = Object.assign(document.createElement("div"), { className: `toast ${kind}`, key });
  const body = document.createElement("div");
  body.append(...[content].flat());
  box.append(body);
  // A keyboard goes from the button to its question, starting on the harmless answer, and back again.
  const asks = actions && near?.matches("button, [type=radio]");
  for (const [label, act] of Object.entries(actions ?? {})) {
    const button = Object.assign(document.createElement("button"), { textContent: label, className: "small" });
    button.addEventListener("click", () => {
      if (asks) near.focus();
      box.remove();
      act();
    });
    box.append(button);
  }
  if (!actions) {
    box.addEventListener("click", () => box.remove());
    setTimeout(() => box.remove(), SECONDS * 1000);
  }
  // The announcer has read out what a glimpse shows.
  if (kind === "glimpse") box.ariaHidden = "true";
  byId("toasts").append(box);
  if (near?.offsetParent) place(box, near);
  if (asks) box.lastChild.focus();
}

// Under its cause if there is room and otherwise over it, but never on the header, where the X-Card is.
function place(box, cause) {
  box.classList.add("near");
  box.cause = cause;
  const { left, top, bottom } = cause.getBoundingClientRect();
  const [ceiling, floor] = [byId("play").getBoundingClientRect().top, byId("table").getBoundingClientRect().bottom - box.offsetHeight];
  const y = bottom + 70 < floor ? bottom + 6 : top - box.offsetHeight - 6;
  box.style.top = `${Math.max(ceiling, Math.min(y, floor))}px`;
  box.style.left = `${Math.max(8, Math.min(left, innerWidth - box.offsetWidth - 8))}px`;
}

// It has been read once its cause is put right or out of sight.
for (const type of ["input", "panel"]) {
  document.addEventListener(type, ({ target }) => {
    for (const box of document.querySelectorAll(".toast.near:not(:has(button))")) {
      if (box.cause.contains(target) || !box.cause.offsetParent) box.remove();
    }
  });
}

export function dismiss(key) {
  for (const box of [...byId("toasts").children]) if (box.key === key) box.remove();
}
