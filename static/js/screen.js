// What is in view: the panels, the title, and the pause over everything.
import { byId, due, kept, on, onRender } from "./page.js";
import { dismiss } from "./toasts.js";

const state = document.body.dataset;
const [phone, wide] = ["(width < 760px)", "(width >= 1120px)"].map((query) => matchMedia(query));
const REST = ["scenes", "journal", "desk", "people"];
let lastOfRest = "people";
let turn = null;
let mapped = false;
let oldScene = byId("showing").dataset.scene ?? null;
let paused = false;
let focused = null;

/** `tab` is what a phone shows. A larger screen shows the story, a `side` panel and perhaps the map. */
export function go(tab) {
  state.tab = tab;
  if (tab === "map") state.map = "";
  else if (tab !== "story" && (tab !== "sheets" || !sheetsStay())) state.side = tab;
  if (REST.includes(tab)) lastOfRest = tab;
  dismiss("glimpse");
  settle();
}

const isTyping = () => document.activeElement.matches("input, textarea");
const needsHero = () => byId("roster") && !byId("invite") && !document.querySelector("#roster .yours");
const sheetsStay = () => wide.matches && !("map" in state);

function settle() {
  if (sheetsStay() ? ["", "sheets"].includes(state.side) : !state.side && !wide.matches) state.side = "fight";
  const shown = phone.matches ? [state.tab] : [state.side, "map" in state && "map"];
  for (const button of document.querySelectorAll(".tabs button")) {
    const current = button.id === "more" ? REST.includes(state.tab) : shown.includes(button.dataset.go);
    button.ariaCurrent = current ? "true" : null;
  }
  if (byId("log").offsetParent) delete state.unread;
  document.dispatchEvent(new Event("panel"));
}

const keep = () => kept.set("panels", [state.side, state.tab]);

function closeMap() {
  delete state.map;
  if (state.tab === "map") state.tab = "story";
  settle();
}

// On a larger screen a second tap puts the map away, or the panel beside it.
on("click", "[data-go], #more", (button) => {
  const tab = button.dataset.go ?? lastOfRest;
  const again = button.ariaCurrent && !phone.matches;
  if (again && tab === "map") closeMap();
  else if (again && wide.matches && "map" in state) state.side = "";
  else go(tab);
  settle();
  keep();
  showActing();
});

document.addEventListener("map:opened", ({ detail }) => {
  // A scene that was showing all along loads late, and must not take a phone from the tab that was picked meanwhile.
  const picked = oldScene === byId("showing").dataset.scene && (kept.get("panels")?.[1] ?? "map") !== "map";
  oldScene = null;
  if (phone.matches && !detail.asked && (picked || isTyping() || needsHero())) return;
  const typingOnSheet = isTyping() && document.activeElement.closest(".panel.sheets");
  go("map");
  keep();
  // The map has taken the sheet's place, and a player needs that more than an empty tracker.
  if (!phone.matches && (typingOnSheet || needsHero() || (state.side === "fight" && !byId("order") && !byId("invite")))) go("sheets");
});
document.addEventListener("map:closed", closeMap);
for (const size of [phone, wide]) size.addEventListener("change", () => go(state.tab));

function showActing() {
  document.querySelector(".combatant.active")?.scrollIntoView({ block: "nearest" });
}

// A newcomer starts where the next step is: the invite for a GM alone, a character for a player with none.
function firstPanels() {
  if (byId("seats")?.children.length === 1 && !byId("order")) return ["people"];
  return needsHero() ? ["sheets"] : ["sheets", "story"];
}
for (const tab of kept.get("panels") ?? firstPanels()) if (tab && tab !== "map") go(tab);

function cover() {
  byId("play").inert = paused && !document.body.matches(".behind");
  if (byId("look-behind")) byId("look-behind").textContent = byId("play").inert ? "Look behind the pause" : "Cover the table again";
}

// A control that is swapped away, such as End my turn, leaves the keyboard in its panel and not at the top of the page.
let lastFocus = null;
on("focusin", "*", (control) => (lastFocus = { control, panel: control.closest(".panel") }));
onRender(() => {
  if (document.activeElement === document.body && lastFocus?.panel && !lastFocus.control.isConnected) lastFocus.panel.focus({ preventScroll: true });
});

on("click", "#look-behind", () => {
  document.body.classList.toggle("behind");
  cover();
});

onRender(() => {
  if (mapped && byId("map").hidden) closeMap();
  mapped = !byId("map").hidden;
  // A co-GM who becomes a player loses a panel.
  if (byId("seats") && state.side && !document.querySelector(`.panel.${state.side}`)) go("people");
  const dialog = byId("paused");
  const fightBegins = turn === "" && byId("order");
  if (fightBegins && !phone.matches && state.side === "sheets" && !isTyping() && !needsHero()) go("fight");
  if (turn !== byId("turn").dataset.turn) showActing();
  turn = byId("turn").dataset.turn;
  document.title = [dialog ? "Paused" : due(), byId("title").textContent, "Storytable"].filter(Boolean).join(" · ");
  if (paused === Boolean(dialog)) return cover();
  paused = !paused;
  if (paused) focused = document.activeElement;
  document.body.classList.remove("behind");
  dismiss("glimpse");
  for (const toast of byId("toasts").children) toast.hidden = paused;
  cover();
  if (dialog) dialog.focus();
  // What was being written in the pause must not run on into a box with a name on it.
  else if (!lastFocus?.control.matches("#paused input, .unsent")) focused?.focus();
});
