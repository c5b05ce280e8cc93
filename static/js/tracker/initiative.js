// The tracker's boxes for initiative. Each number sorts the rows again, so they are held still until the typing ends.
import { submit } from "../core/commands.js";
import { _ } from "../core/i18n.js";
import { all, byId, on, onRender, toast } from "../core/page.js";
import { isComposing } from "../core/typing.js";

const BOX = "#tracker .typed";
/** The boxes with a number that is not sent yet, and those with one that the server has not answered. */
const edited = new WeakSet();
const sending = new WeakMap();
/** While someone is typing: the box, and the ids of all the boxes in the order that they had at first. */
let current = null;
let sequence = [];

function holdRows() {
  sequence = all(BOX).map(({ id }) => id);
  for (const [index, row] of all("#tracker .combatant").entries()) row.style.order = String(index - 1000);
}

function releaseRows() {
  current = null;
  for (const row of all("#tracker .combatant")) row.style.order = "";
}

function showStored() {
  for (const box of all(BOX)) {
    if (!edited.has(box) && !sending.has(box) && box.value !== box.defaultValue) box.value = box.defaultValue;
  }
}

function save(box) {
  if (!edited.delete(box) || !box.isConnected) return;
  // A number box gives no value for a typo, which must not clear the initiative.
  if (box.validity.badInput) {
    box.value = box.defaultValue;
    return toast(_("Initiative must be a whole number."), { near: box });
  }
  const character = box.closest(".combatant").dataset.id;
  const command = { type: "set_initiative", character, initiative: box.value || null };
  const answered = () => sending.get(box) === command && sending.delete(box);
  sending.set(box, command);
  submit(box, command, { done: answered, refused: () => answered() && showStored() });
}

function begin(box) {
  if (box === current) return;
  if (!current) holdRows();
  current = box;
}

on("focusin", BOX, (box) => {
  if (box !== current) box.select();
  begin(box);
});
on("input", BOX, (box) => edited.add(box));

on("focusout", BOX, (box, { relatedTarget }) => {
  const leave = () => {
    if (document.activeElement === box) return;
    save(box);
    if (current === box && !all(BOX).some((other) => other === relatedTarget)) releaseRows();
  };
  // With nowhere to go, the focus may only have been dropped by a row that moved.
  if (relatedTarget) leave();
  else setTimeout(leave);
});

on("keydown", BOX, (box, event) => {
  // From a box that was not typed in, Tab goes on to the rest of its row.
  const movesOn = event.key === "Enter" || (event.key === "Tab" && edited.has(box));
  if (!movesOn || isComposing(event)) return;
  const ids = sequence.filter(byId);
  const next = byId(ids[ids.indexOf(box.id) + (event.shiftKey ? -1 : 1)]);
  if (!next && event.key === "Tab") return;
  event.preventDefault();
  if (next) next.focus();
  else box.blur();
});

// A browser without `moveBefore` drops the focus when it moves a row.
new MutationObserver(() => {
  if (current?.isConnected === false) releaseRows();
  else if (current && document.activeElement === document.body) current.focus({ preventScroll: true });
}).observe(byId("tracker").parentElement, { childList: true, subtree: true });

// On a slow line, typing can begin before this has loaded.
for (const box of all(BOX)) {
  if (box.value !== box.defaultValue) edited.add(box);
  if (box === document.activeElement) begin(box);
  else save(box);
}

onRender(() => {
  showStored();
  // A new turn scrolls to whoever has it.
  current?.scrollIntoView({ block: "nearest" });
});
