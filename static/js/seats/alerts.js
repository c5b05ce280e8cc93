// Sounds and notifications for a turn, a pause or a check-in, and keeping the screen awake so that they arrive.
import { _ } from "../core/i18n.js";
import { all, byId, dismiss, listen, onRender, toast } from "../core/page.js";
import { isSecondWindow } from "../core/screen.js";
import { dueText } from "../core/updates.js";
import { showObstacles } from "./obstacles.js";

let audio = null;
let wakeLockRequest = null;
let wakeLockNeedsGesture = false;
let notification = null;
let lastAlert = null;
let disconnectedWhileHidden = false;

const wants = (preference) => byId(`wants-${preference}`).checked;

function chime(frequencies) {
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of frequencies.entries()) {
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    const at = audio.currentTime + index * 0.16;
    volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.6);
  }
}

// The browser releases the lock whenever the page is out of sight.
function updateWakeLock() {
  const inGesture = navigator.userActivation?.isActive;
  const refused = () => {
    // Safari grants the lock only after a tap or a key, and forgets that with each load.
    wakeLockNeedsGesture = !inGesture;
    if (inGesture) toast(_("The screen may sleep: the device is saving power."), { key: "awake" });
    else toast(_("Tap the page to keep the screen awake."), { key: "awake", kind: "note" });
  };
  wakeLockNeedsGesture = false;
  dismiss("awake");
  wakeLockRequest?.then((lock) => lock?.release());
  wakeLockRequest = wants("awake") && !document.hidden ? navigator.wakeLock.request().catch(refused) : null;
}
updateWakeLock();
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => wakeLockNeedsGesture && updateWakeLock(), { capture: true });
}

export function preferenceChanged(preference) {
  showObstacles();
  if (preference === "awake") updateWakeLock();
  if (preference === "sound" && wants("sound")) chime([660]);
}

// Browsers allow sound only once it has been started from a tap.
document.addEventListener("click", () => wants("sound") && audio?.state !== "running" && chime([]));

document.addEventListener("visibilitychange", () => {
  updateWakeLock();
  if (document.hidden || !disconnectedWhileHidden) return;
  disconnectedWhileHidden = false;
  const message = _(
    "The table was out of reach while this page was away, so no alert could arrive. Keep it in front, with the screen awake.",
  );
  toast(message, { kind: "note" });
});
listen("htmx:ws:close", () => {
  disconnectedWhileHidden ||= document.hidden && (wants("sound") || wants("notice"));
});

function notify(text, frequencies) {
  if (isSecondWindow) return;
  if (wants("sound")) chime(frequencies);
  if (!wants("notice") || !document.hidden) return;
  // Replacing it by a `tag` would make no alert, since only Chrome has `renotify`.
  notification?.close();
  notification = new Notification(text, { body: byId("title").textContent });
}

const questions = () => all("#urgent [data-nudge]").map(({ dataset }) => dataset);
const knownQuestions = new Set(questions().map(({ id }) => id));

onRender(() => {
  for (const { id, nudge } of questions()) {
    if (!knownQuestions.has(id)) notify(nudge, [440, 440]);
    knownQuestions.add(id);
  }
  const { due, turn } = byId("turn").dataset;
  const current = byId("paused") ? "paused" : due && `${due} ${turn}`;
  if (current && lastAlert !== null && current !== lastAlert) {
    if (byId("paused")) notify(_("The table is paused"), [440, 330]);
    else notify(dueText(), due === "next" ? [520] : [520, 780]);
  }
  lastAlert = current;
});
