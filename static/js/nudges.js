// "You're up" and the pause reach someone who is looking elsewhere: a sound and a notification, if they wish.
import { byId, on, onRender } from "./page.js";
import { toast } from "./toasts.js";

let audio = null;
let last = null;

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

function notify(words) {
  try {
    if (Notification.permission === "granted") new Notification(words, { body: document.querySelector("h1").textContent, tag: "storytable" });
  } catch {
    // Plain HTTP has no notifications, and phones allow them only from a service worker.
  }
}

async function mayNotify() {
  if (window.Notification && (await Notification.requestPermission()) === "granted") return true;
  toast("This browser does not allow notifications here. They need HTTPS and your permission.");
  return false;
}

for (const box of document.querySelectorAll("[data-wish]")) {
  try {
    box.checked = JSON.parse(localStorage.getItem(`wish-${box.dataset.wish}`)) ?? box.checked;
  } catch {
    // With storage blocked, a wish lasts until the page is closed.
  }
}

on("change", "[data-wish]", async (box) => {
  if (box.checked && box.dataset.wish === "sound") chime([660]);
  if (box.checked && box.dataset.wish === "notice") box.checked = await mayNotify();
  localStorage.setItem(`wish-${box.dataset.wish}`, box.checked);
});

onRender(() => {
  const { nudge, turn } = byId("turn").dataset;
  const words = byId("paused") ? "The table is paused" : nudge;
  const now = words && `${words} ${byId("paused") ? "" : turn}`;
  if (words && last !== null && now !== last) {
    if (!byId("paused")) byId("announcer").textContent = words;
    if (wished("sound")) chime(byId("paused") ? [440, 330] : words === "On deck" ? [520] : [520, 780]);
    if (wished("notice") && document.hidden) notify(words);
  }
  if (!words) byId("announcer").textContent = "";
  last = now;
});
