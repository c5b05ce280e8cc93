// The dice tray and the message box.
import { byId, kept, on, onRender } from "./page.js";
import { TYPED_TAP } from "./safety.js";
import { toast } from "./toasts.js";
import { isComposing } from "./typing.js";

/** Add a die or a step to dice and a number, keeping any comment after them. */
function added(text, item) {
  const [, sum, rest] = text.trim().match(/^((?:[+-]?\d*d?\d+)*(?=\s|$))?(.*)$/);
  if (rest && !(sum && /^\s+[\p{L}#]/u.test(rest))) return text.trim() + (item[0] === "d" ? `+1${item}` : item);
  const counts = new Map();
  let steps = 0;
  for (const [, sign, count, die] of `${sum ?? ""}+${item}`.matchAll(/(-?)(?=[\dd])(\d*)(d\d+)?/g)) {
    if (die) counts.set(sign + die, (counts.get(sign + die) ?? 0) + Number(count || 1));
    else steps += Number(sign + count);
  }
  const terms = [...counts].map(([die, count]) => die.replace("d", `${count}d`));
  return [...terms, ...(steps ? [steps] : [])].join("+").replaceAll("+-", "-") + rest;
}

on("click", "[data-add]", (button) => {
  byId("expression").value = added(byId("expression").value, button.dataset.add);
});

// On a phone this puts away the keyboard and the line for the roll, which would hide the result.
document.addEventListener("done:roll", () => matchMedia("(pointer: coarse)").matches && document.querySelector("#dice :focus")?.blur());

on("keydown", "#message", (box, event) => {
  if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
  event.preventDefault();
  box.form.requestSubmit();
});

// Who sees the rolls and who hears the talk outlast a reload, or the next secret would be public.
const AUDIENCES = "#listeners, select[name=visibility][id]";
const restored = new WeakSet();
on("change", AUDIENCES, (select) => kept.set(select.id, select.value));
onRender(() => {
  for (const select of document.querySelectorAll(AUDIENCES)) {
    if (restored.has(select)) continue;
    restored.add(select);
    const chosen = kept.get(select.id);
    if ([...select.options].some(({ value }) => value === chosen)) select.value = chosen;
  }
});

byId("message").value = kept.get("message") ?? "";
function keepDraft() {
  const text = byId("message").value;
  kept.set("message", TYPED_TAP.test(text) ? "" : text);
}
addEventListener("pagehide", keepDraft);
// A phone discards a page in the background with no further event.
document.addEventListener("visibilitychange", keepDraft);

// If the listener leaves, the list falls back to Everyone, and the next whisper must not follow it there.
let listener = kept.get("listeners") ?? "";
on("change", "#listeners", (select) => (listener = select.value));
document.addEventListener(
  "submit",
  (event) => {
    if (event.target.id !== "chat" || byId("listeners").value === listener) return;
    event.preventDefault();
    event.stopPropagation();
    listener = byId("listeners").value;
    kept.set("listeners", listener);
    toast("Whoever you were whispering to has left, so this was not sent. Check who hears it, and send it again.");
  },
  { capture: true },
);
