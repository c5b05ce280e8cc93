// "You're up", the pause and a check-in reach someone who is looking elsewhere, if they wish. Where they cannot, the page says so.
import { byId, due, on, onRender } from "./page.js";
import { toast } from "./toasts.js";

const touch = matchMedia("(pointer: coarse)").matches;
let audio = null;
let awake = null;
let last = null;
let missed = false;

export const wished = (wish) => document.querySelector(`[data-wish="${wish}"]`).checked;

function chime(notes) {
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of notes.entries()) {
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    const at = audio.currentTime + index * 0.16;
    volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.6);
  }
}

/** Why a wish cannot be met in this browser, if it cannot. */
function obstacle(wish) {
  if (wish === "awake" && !navigator.wakeLock) return isSecureContext ? "This browser cannot keep the screen awake." : "Keeping the screen awake needs HTTPS.";
  if (wish !== "notice") return "";
  if (!isSecureContext) return "Notifications need HTTPS.";
  // They allow them only from a service worker.
  if (touch || !window.Notification) return "Phones and tablets show no notifications from this page.";
  return Notification.permission === "denied" ? "This browser blocks notifications from this site." : "";
}

function explain() {
  for (const box of document.querySelectorAll("[data-wish]")) {
    box.disabled = Boolean(obstacle(box.dataset.wish));
    if (box.disabled) box.checked = false;
  }
  byId("obstacles").textContent = ["notice", "awake"].map(obstacle).join(" ");
}

// The browser lets go of the lock whenever the page is out of sight.
async function stayAwake() {
  awake?.release();
  awake = wished("awake") && !document.hidden ? await navigator.wakeLock.request().catch(() => void toast("The screen may sleep: the device is saving power.")) : null;
}

for (const box of document.querySelectorAll("[data-wish]")) {
  try {
    box.checked = JSON.parse(localStorage.getItem(`wish-${box.dataset.wish}`)) ?? box.checked;
  } catch {
    // With storage blocked, a wish lasts until the page is closed.
  }
}
explain();
stayAwake();

on("change", "[data-wish]", async (box) => {
  const { wish } = box.dataset;
  if (wish === "awake") stayAwake();
  if (box.checked && wish === "sound") chime([660]);
  if (box.checked && wish === "notice") box.checked = (await Notification.requestPermission()) === "granted";
  explain();
  localStorage.setItem(`wish-${wish}`, box.checked);
});

// After a reload, browsers allow sound only once the page has been touched.
document.addEventListener("click", () => wished("sound") && chime([]), { once: true });

document.addEventListener("visibilitychange", () => {
  stayAwake();
  if (document.hidden || !missed) return;
  missed = false;
  toast("The table was out of reach while this page was away, so no alert could arrive. Keep it in front, with the screen awake.", { kind: "note" });
});
document.addEventListener("htmx:ws:close", () => (missed ||= document.hidden && (wished("sound") || wished("notice"))));

function nudge(words, notes) {
  if (wished("sound")) chime(notes);
  if (wished("notice") && document.hidden) new Notification(words, { body: byId("title").textContent, tag: "storytable", renotify: true });
}

const urgent = () => [...document.querySelectorAll("#urgent [data-nudge]")].map(({ dataset }) => dataset);
const nudged = new Set(urgent().map(({ id }) => id));

onRender(() => {
  for (const { id, nudge: words } of urgent()) {
    if (!nudged.has(id)) nudge(words, [440, 440]);
    nudged.add(id);
  }
  const { turn } = byId("turn").dataset;
  const words = byId("paused") ? "The table is paused" : due();
  const now = words && `${words} ${byId("paused") ? "" : turn}`;
  if (words && last !== null && now !== last) nudge(words, byId("paused") ? [440, 330] : words === "On deck" ? [520] : [520, 780]);
  last = now;
});
