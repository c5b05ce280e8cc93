// The page that the GM is showing. It opens by itself once, and each screen can close it.
import { byId, kept, on, onRender } from "../page.js";
import { follower, morph, onTabAway } from "./prose.js";

const sheet = () => document.querySelector("#handout .handout");
let [showing, version, focused] = [];

const follow = follower(
  () => byId("shown") && `${location.pathname}/handout?showing=${showing}`,
  (html) => html !== null && morph(sheet().querySelector(".prose"), html),
);

function open() {
  sheet().hidden = false;
  focused = document.activeElement;
  // Someone in the middle of a sentence keeps their caret.
  if (!focused.matches("input, textarea") && !byId("paused")) sheet().firstElementChild.focus();
}

function close() {
  if (sheet()?.hidden !== false) return;
  const within = sheet().contains(document.activeElement);
  sheet().hidden = true;
  kept.set("closed-handout", showing);
  if (within) focused.focus();
}

onRender(() => {
  const bar = byId("shown");
  if (!bar) return;
  const title = bar.querySelector("bdi").textContent;
  if (byId("handout-title").textContent !== title) byId("handout-title").textContent = title;
  if (showing !== bar.dataset.showing) {
    [showing, version] = [bar.dataset.showing];
    if (!("gm" in bar.dataset) && kept.get("closed-handout") !== showing) {
      open();
      byId("announcer").textContent = `The GM shows you a handout: ${title}`;
    }
  }
  if (version !== (version = bar.dataset.version)) follow();
});

on("click", "#open-handout", open);
on("click", "#close-handout", close);
on("click", ".handout", (backdrop, { target }) => target === backdrop && close());
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
document.addEventListener("page", close);
onTabAway(".handout", close);
