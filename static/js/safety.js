// The X-Card and what surrounds it. Nothing here may make the tapper's screen differ from anyone else's.
import { read } from "./forms.js";
import { send } from "./outbox.js";
import { byId, on, onRender } from "./page.js";
import { toast } from "./toasts.js";

const HOLD_MS = 3000;
const WELCOMED = `welcomed-${document.body.dataset.seat}`;
let pause = byId("paused")?.dataset.pause;
let heldUntil = 0;
let answered = null;

const tap = () => send({ type: "x_card" });

on("click", "#x-card", (button) => {
  tap();
  button.blur();
});

// By the key's place, since Alt changes its letter on some keyboards.
document.addEventListener("keydown", (event) => {
  if (!event.altKey || event.ctrlKey || event.code !== "KeyX" || event.repeat) return;
  event.preventDefault();
  tap();
});

// Ahead of the ordinary handler, so that `/x` never travels as someone's message.
document.addEventListener(
  "submit",
  (event) => {
    const box = event.target.querySelector("#message, #expression, #pause-message");
    const typed = box?.value.match(/^\s*\/x(?:-?card)?(?:\s+(.*))?$/is);
    if (!typed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    box.value = "";
    tap();
    if (typed[1]?.trim()) send({ type: "pause_note", text: typed[1] });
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

/** What has been said since the pause began. The rest of the log stays covered. */
function talk() {
  if (!byId("pause-talk")) return;
  const said = [];
  for (let entry = byId("log").lastElementChild; entry?.matches(".in-pause, .notice"); entry = entry.previousElementSibling) {
    if (entry.matches(".in-pause")) said.unshift(entry);
  }
  const shown = new Map([...byId("pause-talk").children].map((copy) => [copy.dataset.of, copy]));
  for (const entry of said) {
    if (shown.delete(entry.id)) continue;
    const copy = entry.cloneNode(true);
    copy.removeAttribute("id");
    copy.dataset.of = entry.id;
    byId("pause-talk").append(copy);
  }
  for (const gone of shown.values()) gone.remove();
}

// The GM cannot see that anyone is typing. What a resume cuts short must not run on into a field with a name on it.
let writing = null;
for (const type of ["focusin", "input"]) {
  on(type, ".meanwhile input:not([type])", (input) => (writing = input));
}

function rescueWriting() {
  if (!writing || writing.isConnected) return;
  const [input, command] = [writing, read(writing.form)];
  writing = null;
  if (!input.value.trim()) return;
  const box = Object.assign(document.createElement("input"), { id: "unfinished", value: input.value, ariaLabel: "What you were writing" });
  const isNote = command.type === "pause_note";
  const finish = () => {
    if (isNote) tap();
    send({ ...command, text: box.value });
  };
  const actions = { [isNote ? "Pause again with this note" : "Send it"]: finish, Discard() {} };
  toast(["Play has resumed. You were writing:", box], { key: "unfinished", kind: "note", actions });
  box.focus();
}

function hideAnswered() {
  const question = document.querySelector(".check-in");
  if (question) question.hidden = question.id === answered;
}

document.addEventListener("done:answer_check_in", () => {
  answered = document.querySelector(".check-in")?.id;
  hideAnswered();
});
document.addEventListener("done:add_boundary", ({ detail: { element: form } }) => {
  form.elements.now.checked = false;
  toast("Added, with no name on it.", { kind: "note" });
});
document.addEventListener("done:add_star", () => toast("Kept until they are read out.", { kind: "note" }));

try {
  byId("welcome").hidden = localStorage.getItem(WELCOMED) !== null;
} catch {
  byId("welcome").hidden = false;
}
on("click", "#welcome button", () => {
  byId("welcome").hidden = true;
  localStorage.setItem(WELCOMED, "yes");
});

onRender(() => {
  rescueWriting();
  hold();
  talk();
  hideAnswered();
});
