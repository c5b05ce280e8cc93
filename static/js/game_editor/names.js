// The names that can follow @, as buttons that put one into the formula being written.
import { all, byId, create, on } from "../core/page.js";

const MOST_SHOWN = 60;
/** Each name, and how it is typed. */
let names = [];
let lastBox = null;

const formulaBoxes = () => all(".part-form [data-formula]").filter((box) => box.offsetParent);
const currentBox = () => (lastBox?.offsetParent ? lastBox : formulaBoxes()[0]);
const caretIn = (box) => (box === lastBox ? box.selectionStart : box.value.length);

/** The start of a name that is being typed at the caret, with its @, and the names that it can become. */
function begun(box) {
  const [typed = "", start = ""] = box.value.slice(0, caretIn(box)).match(/@\{?([^@{}]*)$/) ?? [];
  const longer = ([name]) => name.length > start.length && name.toLowerCase().startsWith(start.toLowerCase());
  const matches = typed ? names.filter(longer) : [];
  const isWhole = names.some(([name]) => name.toLowerCase() === start.trim().toLowerCase());
  return matches.length && !isWhole ? { typed, matches } : { typed: "", matches: names };
}

export function showNames(fresh = names) {
  names = fresh;
  const [bar, box] = [byId("part-names"), currentBox()];
  const shown = box ? begun(box).matches.slice(0, MOST_SHOWN) : [];
  if (!bar || bar.served === String(shown)) return;
  bar.served = String(shown);
  const button = ([name, value], index) =>
    create("button", { type: "button", className: "small", textContent: `@${name}`, value, tabIndex: index ? -1 : 0 });
  bar.replaceChildren(...shown.map(button));
}

for (const type of ["focusin", "input"]) {
  on(type, ".part-form [data-formula]", (box) => {
    lastBox = box;
    showNames();
  });
}

// The formula keeps the focus, and a phone its keyboard.
on("mousedown", "#part-names button", (_button, event) => event.preventDefault());

on("click", "#part-names button", (button) => {
  const box = currentBox();
  if (!box) return;
  const start = caretIn(box) - begun(box).typed.length;
  const end = box === lastBox ? box.selectionEnd : box.value.length;
  const before = box.value.slice(0, start);
  // Straight after a value, a name can only be meant to be added to it.
  const plus = /[\p{L}\p{N})}]\s*$/u.test(before) ? `${before.endsWith(" ") ? "" : " "}+ ` : "";
  box.focus();
  box.setRangeText(plus + button.value, start, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

on("keydown", "#part-names button", (button, event) => {
  const next = { ArrowLeft: button.previousElementSibling, ArrowRight: button.nextElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
