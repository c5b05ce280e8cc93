// The icon picker's keys. Tab stops at one icon, and the arrows lead to the others.
import { all, on } from "../core/page.js";

const shownIn = (picker) => all(".icon-choices button:not([data-unmatched])", picker);

function stopAt(picker, stop) {
  for (const button of all(".icon-choices button", picker)) button.tabIndex = button === stop ? 0 : -1;
}

/** The nearest of `others` that is in another row. Each group starts a row, so counting columns would not do. */
function inNextRow(button, others) {
  const top = others.find((other) => other.offsetTop !== button.offsetTop)?.offsetTop;
  const across = (other) => Math.abs(other.offsetLeft - button.offsetLeft);
  return others.filter((other) => other.offsetTop === top).sort((a, b) => across(a) - across(b))[0];
}

on("keydown", ".icon-picker", (picker, event) => {
  const shown = shownIn(picker);
  const at = shown.indexOf(event.target);
  if (event.key === "Tab") return stopAt(picker, shown[at] ?? shown[0]);
  // With no match, the browser would send the form with its first icon.
  if (event.key === "Enter" && event.target.matches("input")) return event.preventDefault();
  if (at < 0) return;
  const next = {
    ArrowLeft: () => shown[at - 1],
    ArrowRight: () => shown[at + 1],
    ArrowUp: () => inNextRow(shown[at], shown.slice(0, at).reverse()),
    ArrowDown: () => inNextRow(shown[at], shown.slice(at + 1)),
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next()?.focus();
});

// The fold closes once an icon is picked, and would take the focus with it.
on("submit", ".icon-picker", (picker) => picker.closest("details").querySelector("summary").focus());
