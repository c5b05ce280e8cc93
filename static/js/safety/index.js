// The X-Card, the pause, the check-in, and announcements.
// Nothing here may make the screen of whoever tapped the X-Card differ from anyone else's.
import { send, traits } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import {
  all,
  byId,
  emit,
  listen,
  minutesAndSeconds,
  on,
  onRender,
  seatStorage,
  secondsUntil,
  toast,
} from "../core/page.js";
import { showPanel } from "../core/screen.js";
import { TEXT_BOX } from "../core/typing.js";

const RESUME_DELAY_MS = 3000;
export const TYPED_X_CARD = new RegExp(`^${document.body.dataset.tapPattern}`, "i");

const tapXCard = () => {
  send({ type: "x_card" });
  emit("x-card");
};

traits.x_card = traits.start_check_in = traits.answer_check_in = { anonymous: true };
traits.pause_note = {
  anonymous: true,
  textField: "text",
  formClosed: _("Play has resumed. You were writing a note:"),
  resendLabel: _("Pause again with this note"),
  beforeResend: tapXCard,
};
traits.add_boundary = {
  anonymous: true,
  textField: "text",
  formClosed: _("Play has resumed. You were adding a line or veil:"),
};
traits.add_star = {
  anonymous: true,
  textField: "text",
  formClosed: _("The stars and wishes were read out. You can send this in the next collection:"),
};

on("click", "#x-card", (button) => {
  tapXCard();
  button.blur();
});

// By the key's place, since Alt changes its letter on some keyboards.
on("keydown", "*", (element, event) => {
  if (!event.altKey || event.ctrlKey || event.code !== "KeyX" || event.repeat) return;
  // On a Polish Mac, Option+X is how ź is written.
  if (element.matches(TEXT_BOX) && /^(?![a-z])\p{Script=Latin}$/iu.test(event.key)) return;
  event.preventDefault();
  tapXCard();
});

function catchTypedXCard(event) {
  const box = event.target.querySelector("#message, #expression, #pause-message");
  const typed = box?.value.match(TYPED_X_CARD);
  if (!typed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  box.value = "";
  tapXCard();
  if (typed[1].trim()) send({ type: "pause_note", text: typed[1] });
}
// On the window, ahead of every other listener, so that `/x` never travels as someone's message.
addEventListener("submit", catchTypedXCard, { capture: true });

let lastPause = byId("paused")?.dataset.pause;
let resumableAt = 0;

/** Another tap during a pause disables Resume for a moment. */
function delayResume() {
  const pause = byId("paused")?.dataset.pause;
  if (lastPause && pause && pause !== lastPause) {
    resumableAt = Date.now() + RESUME_DELAY_MS;
    setTimeout(delayResume, RESUME_DELAY_MS + 20);
  }
  lastPause = pause;
  if (byId("resume")) byId("resume").disabled = Date.now() < resumableAt;
}

let seenAnnouncements = [];
let answeredCheckIn = null;
let countdownTimer = null;

function countDown() {
  clearTimeout(countdownTimer);
  const timers = all("[data-closes]");
  for (const timer of timers) timer.textContent = minutesAndSeconds(secondsUntil(timer.dataset.closes));
  if (timers.length) countdownTimer = setTimeout(countDown, 250);
}

/** The pause covers the table, so it gets a copy of the questions. */
function copyIntoPause() {
  if (!byId("pause-urgent")) return;
  const originals = all("#urgent > :not([hidden], :has([data-panel]))");
  const ids = (items) => items.map((item) => item.dataset.id).join();
  // A copy that is up to date stays, since a finger may be on it.
  if (ids(originals) === ids(all("#pause-urgent > *"))) return;
  byId("pause-urgent").replaceChildren(...originals.map((item) => item.cloneNode(true)));
  byId("pause-urgent").scrollIntoView({ block: "nearest" });
}

function showQuestions() {
  for (const item of all("#urgent .announcement")) {
    seenAnnouncements = seatStorage.get("announcements-seen") ?? seenAnnouncements;
    item.hidden = seenAnnouncements.includes(item.dataset.id) || !secondsUntil(item.dataset.expires);
  }
  copyIntoPause();
  for (const item of all(".check-in")) item.classList.toggle("answered", item.dataset.id === answeredCheckIn);
  countDown();
}

for (const update of [delayResume, showQuestions]) onRender(update);

on("click", ".announcement button", (button) => {
  const stillUp = (id) => document.querySelector(`.announcement[data-id="${id}"]`);
  seenAnnouncements = [...seenAnnouncements.filter(stillUp), button.parentElement?.dataset.id];
  seatStorage.set("announcements-seen", seenAnnouncements);
  showQuestions();
  if (!button.dataset.panel) return;
  showPanel(button.dataset.panel);
  document.querySelector(button.dataset.show)?.scrollIntoView({ block: "nearest" });
});

listen("done:answer_check_in", ({ element }) => {
  answeredCheckIn = element.closest(".check-in")?.dataset.id;
  showQuestions();
});
listen("done:add_boundary", ({ element }) => (element.elements.now.checked = false));

function thank({ type }) {
  if (type === "add_boundary") toast(_("Added, with no name on it."), { kind: "note" });
  if (type === "add_star") toast(_("Kept until they are read out."), { kind: "note" });
}
listen("done", thank);
listen("unsent:done", thank);

byId("welcome").hidden = seatStorage.get("welcomed") === true;
on("click", "#got-it", () => {
  byId("welcome").hidden = true;
  seatStorage.set("welcomed", true);
});
