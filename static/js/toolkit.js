// Around the X-Card: its introduction, the check-in, and news of lines, veils and stars.
import { byId, keptInBrowser, minutesAndSeconds, on, onRender, secondsUntil } from "./page.js";
import { go } from "./screen.js";
import { toast } from "./toasts.js";

const THANKS = { add_boundary: "Added, with no name on it.", add_star: "Kept until they are read out." };
let seen = [];
let answered = null;
let ticking = null;

function countDown() {
  clearTimeout(ticking);
  const timers = document.querySelectorAll("[data-closes]");
  for (const timer of timers) timer.textContent = minutesAndSeconds(secondsUntil(timer.dataset.closes));
  if (timers.length) ticking = setTimeout(countDown, 250);
}

/** The pause covers the table, so it gets a copy of what can be answered there. */
function copyIntoPause() {
  const place = byId("pause-urgent");
  if (!place) return;
  const originals = [...byId("urgent").children].filter((item) => !item.hidden && !item.querySelector("[data-panel]"));
  const ids = (items) => [...items].map((item) => item.dataset.id).join();
  // A copy that is up to date stays, since a finger may be on it.
  if (ids(originals) === ids(place.children)) return;
  place.replaceChildren(...originals.map((item) => item.cloneNode(true)));
  place.scrollIntoView({ block: "nearest" });
}

function update() {
  const news = document.querySelectorAll("#urgent .announcement");
  if (news.length) seen = keptInBrowser.get("announcements-seen") ?? seen;
  for (const item of news) item.hidden = seen.includes(item.dataset.id) || !secondsUntil(item.dataset.expires);
  copyIntoPause();
  for (const question of document.querySelectorAll(".check-in")) question.classList.toggle("answered", question.dataset.id === answered);
  countDown();
}
onRender(update);

on("click", ".announcement button", (button) => {
  const stillUp = (id) => document.querySelector(`.announcement[data-id="${id}"]`);
  seen = [...seen.filter(stillUp), button.parentNode.dataset.id];
  keptInBrowser.set("announcements-seen", seen);
  update();
  if (!button.dataset.panel) return;
  go(button.dataset.panel);
  document.querySelector(button.dataset.show).scrollIntoView({ block: "nearest" });
});

document.addEventListener("done:answer_check_in", ({ detail: { element } }) => {
  answered = element.closest(".check-in").dataset.id;
  update();
});
document.addEventListener("done:add_boundary", ({ detail: { element: form } }) => (form.elements.now.checked = false));
for (const name of ["done", "unsent:done"]) {
  document.addEventListener(name, ({ detail: { type } }) => THANKS[type] && toast(THANKS[type], { kind: "note" }));
}

byId("welcome").hidden = keptInBrowser.get("welcomed") === true;
on("click", "#welcome button", () => {
  byId("welcome").hidden = true;
  keptInBrowser.set("welcomed", true);
});
