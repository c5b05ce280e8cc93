import { byId } from "./page.js";

const SECONDS = 8;

/** Show a message. One with `actions` stays until it is answered; one with a `key` replaces its forerunner. */
export function toast(content, { key = content, actions, kind = "problem" } = {}) {
  dismiss(key);
  const box = Object.assign(document.createElement("div"), { className: `toast ${kind}`, key });
  const body = document.createElement("div");
  body.append(...[content].flat());
  box.append(body);
  for (const [label, act] of Object.entries(actions ?? {})) {
    const button = Object.assign(document.createElement("button"), { textContent: label, className: "small" });
    button.addEventListener("click", () => {
      box.remove();
      act();
    });
    box.append(button);
  }
  if (!actions) {
    box.addEventListener("click", () => box.remove());
    setTimeout(() => box.remove(), SECONDS * 1000);
  }
  byId("toasts").append(box);
}

export function dismiss(key) {
  for (const box of [...byId("toasts").children]) if (box.key === key) box.remove();
}
