// The dice tray and the message box.
import { byId, kept, on } from "./page.js";
import { toast } from "./toasts.js";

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
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form.requestSubmit();
});

const draft = kept.get("draft");
addEventListener("pagehide", () => kept.set("draft", { text: byId("message").value, to: byId("listeners").value }));
// A half-typed whisper comes back only with its listener, or it would go to everyone.
if (draft?.text && [...byId("listeners").options].some(({ value }) => value === draft.to)) {
  [byId("message").value, byId("listeners").value] = [draft.text, draft.to];
}

// If the listener leaves, the list falls back to Everyone, and the next whisper must not follow it there.
let listener = byId("listeners").value;
on("change", "#listeners", (select) => (listener = select.value));
document.addEventListener(
  "submit",
  (event) => {
    if (event.target.id !== "chat" || byId("listeners").value === listener) return;
    event.preventDefault();
    event.stopPropagation();
    listener = byId("listeners").value;
    toast("Whoever you were whispering to has left, so this was not sent. Check who hears it, and send it again.");
  },
  { capture: true },
);
