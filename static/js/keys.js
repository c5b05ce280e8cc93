// Keyboard shortcuts. The list that `?` shows is in the desk's template.
import { wished } from "./nudges.js";
import { byId, on } from "./page.js";
import { go } from "./screen.js";
import { open } from "./sheet.js";
import { assume, ticked } from "./ticks.js";
import { use } from "./tracker.js";
import { isComposing, isInterrupted, TEXT_BOX } from "./typing.js";

const boxes = () => [...document.querySelectorAll("#tracker [data-tick]")];
const cursor = () => (boxes().includes(document.activeElement) ? document.activeElement : null);
/** Whoever is ticked, or else has the cursor, or else is acting. */
const meant = () => (ticked(byId("tracker")).length || !cursor() ? ticked(byId("tracker"), true) : [cursor().value]);
let sign = "damage";

function reach(tab, id) {
  go(tab);
  byId(id)?.focus();
}

function step(by) {
  go("fight");
  const from = cursor() ?? document.querySelector(".active [data-tick]");
  boxes().at((boxes().indexOf(from) + by) % boxes().length)?.focus();
}

function amount(button) {
  assume(meant());
  sign = button;
  reach("fight", "amount");
}

function unfold(tab, id) {
  go(tab);
  byId(id)?.setAttribute("open", "");
  byId(id)?.firstElementChild.focus();
}

const gm = (act) => () => byId("tools") && act();
const KEYS = {
  "?": () => unfold("desk", "keys"),
  m: () => reach("story", "message"),
  r: () => reach("story", "expression"),
  n: () => (document.querySelector(`#combatant-${meant()[0]} .next`) ?? byId("next-turn"))?.click(),
  p: () => byId("previous-turn")?.click(),
  j: () => step(1),
  k: () => step(-1),
  a: () => {
    if (cursor()) assume(meant());
    document.querySelector("#tracker .attack .primary")?.click();
  },
  d: gm(() => amount("damage")),
  h: gm(() => amount("heal")),
  c: gm(() => {
    assume(meant());
    unfold("fight", "condition-fold");
  }),
  J: gm(() => use("down", meant().slice(0, 1))),
  K: gm(() => use("up", meant().slice(0, 1))),
  w: gm(() => use("delay", meant())),
  v: gm(() => use("hide", meant())),
  o: () => reach("fight", "opponents"),
  s: () => meant().length && (go("sheets"), open(meant()[0])),
  z: () => byId("undo-button")?.click(),
  y: () => byId("redo-button")?.click(),
};

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches(`select, ${TEXT_BOX}`);
  if (event.key === "Escape" && typing && !isComposing(event)) return event.target.blur();
  // A key that has just moved the focus to a text box was typed for that box.
  if (typing || document.activeElement.matches(TEXT_BOX) || isInterrupted()) return;
  if (event.ctrlKey || event.metaKey || event.altKey || !wished("keys") || byId("paused")) return;
  if (!KEYS[event.key] || (event.repeat && !"jk".includes(event.key))) return;
  event.preventDefault();
  KEYS[event.key]();
});

on("keydown", "#amount", (box, event) => {
  if (event.key !== "Enter" || isComposing(event)) return;
  event.preventDefault();
  box.form.requestSubmit(byId(sign));
  box.blur();
});
document.addEventListener("done:add_condition", () => document.querySelector("#tracker [data-tick]:checked")?.focus());
on("focusout", "#amount", () => (sign = "damage"));
