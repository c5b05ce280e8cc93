// The X-Card and the pause. Nothing here may make the tapper's screen differ from anyone else's.
import { send } from "./outbox.js";
import { byId, on, onRender } from "./page.js";
import { TEXT_BOX } from "./typing.js";

const HOLD_MS = 3000;
export const TYPED_TAP = new RegExp(`^${document.body.dataset.tapPattern}`, "i");
let pause = byId("paused")?.dataset.pause;
let heldUntil = 0;

const tap = () => send({ type: "x_card" });

on("click", "#x-card", (button) => {
  tap();
  button.blur();
});

// By the key's place, since Alt changes its letter on some keyboards.
document.addEventListener("keydown", (event) => {
  if (!event.altKey || event.ctrlKey || event.code !== "KeyX" || event.repeat) return;
  // On a Polish Mac, Option+X is how ź is written.
  if (event.target.matches(TEXT_BOX) && /^(?![a-z])\p{Script=Latin}$/iu.test(event.key)) return;
  event.preventDefault();
  tap();
});

// Ahead of the ordinary handler, so that `/x` never travels as someone's message.
document.addEventListener(
  "submit",
  (event) => {
    const box = event.target.querySelector("#message, #expression, #pause-message");
    const typed = box?.value.match(TYPED_TAP);
    if (!typed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    box.value = "";
    tap();
    if (typed[1].trim()) send({ type: "pause_note", text: typed[1] });
  },
  { capture: true },
);

function hold() {
  const now = byId("paused")?.dataset.pause;
  if (pause && now && now !== pause) {
    heldUntil = Date.now() + HOLD_MS;
    setTimeout(hold, HOLD_MS + 20);
  }
  pause = now;
  if (byId("resume")) byId("resume").disabled = Date.now() < heldUntil;
}

const secondsSinceResume = (entry) => entry.querySelector("time").dataset.at - byId("questions").dataset.resumedAt;

/** Talk at the end of the log that was said in a pause, this one or an earlier one. */
function pauseTalk() {
  const said = [];
  for (let entry = byId("log").lastElementChild; entry?.matches(".in-pause, .notice"); entry = entry.previousElementSibling) {
    if (entry.matches(".in-pause")) said.unshift(entry);
  }
  return said;
}

// Times are in whole seconds, so talk in the second of a resume counts as new only if it is seen to arrive in a pause.
const oldTalk = new Set(pauseTalk().filter((entry) => secondsSinceResume(entry) <= 0).map(({ id }) => id));

/** Show what has been said since the pause began. The rest of the log stays covered. */
function showTalk() {
  const list = byId("pause-talk");
  const said = pauseTalk().filter((entry) => !oldTalk.has(entry.id) && secondsSinceResume(entry) >= 0);
  if (!list) return said.forEach(({ id }) => oldTalk.add(id));
  const shown = new Map([...list.children].map((copy) => [copy.dataset.of, copy]));
  const arrived = said.filter((entry) => !shown.delete(entry.id));
  for (const gone of shown.values()) gone.remove();
  for (const entry of arrived) {
    const copy = entry.cloneNode(true);
    copy.removeAttribute("id");
    copy.dataset.of = entry.id;
    list.append(copy);
  }
  if (!arrived.length) return;
  list.scrollTop = list.scrollHeight;
  // Not away from someone who is writing a note.
  if (!document.activeElement.matches(TEXT_BOX) || document.activeElement === byId("pause-message")) byId("pause-message").scrollIntoView({ block: "nearest" });
}

onRender(() => {
  hold();
  showTalk();
});
