// What is in view: the panels, the title, and the pause that covers them.
import { _ } from "./i18n.js";
import { all, byId, dismiss, emit, listen, on, onRender, tabStorage } from "./page.js";

/** `tab` is the panel that a phone shows. A larger screen shows the story, a `side` panel and perhaps the `map`. */
const layout = document.body.dataset;
const [phone, wide] = ["(width < 760px)", "(width >= 1120px)"].map((query) => matchMedia(query));
let lastUnderMore = "people";
let sceneAtLoad = byId("showing").dataset.scene ?? null;

const isUnderMore = (tab) => document.querySelector(`.tabs .rest [data-go="${tab}"]`) !== null;
const isTyping = () => document.activeElement.matches("input, textarea");
export const isGm = () => byId("invite") !== null;
const needsHero = () => byId("roster") && !isGm() && !document.querySelector("#roster .yours");
const sheetsAlwaysShow = () => wide.matches && !("map" in layout);
const saveLayout = () => tabStorage.set("panels", [layout.side, layout.tab]);
const scrollToActing = () => document.querySelector(".combatant.active")?.scrollIntoView({ block: "nearest" });

export function showPanel(tab) {
  layout.tab = tab;
  if (tab === "map") layout.map = "";
  else if (tab !== "story" && (tab !== "sheets" || !sheetsAlwaysShow())) layout.side = tab;
  if (isUnderMore(tab)) lastUnderMore = tab;
  dismiss("glimpse");
  updateTabs();
}

/** Shows a panel and focuses a control in it. A fold is opened. */
export function focusIn(tab, id) {
  showPanel(tab);
  const summary = document.querySelector(`#${id} > summary`);
  if (summary) byId(id).open = true;
  (summary ?? byId(id))?.focus();
}

function updateTabs() {
  if (sheetsAlwaysShow() ? ["", "sheets"].includes(layout.side) : !layout.side && !wide.matches) layout.side = "fight";
  const shown = phone.matches ? [layout.tab] : [layout.side, "map" in layout && "map"];
  for (const button of all(".tabs button")) {
    const current = button.id === "more" ? isUnderMore(layout.tab) : shown.includes(button.dataset.go);
    button.ariaCurrent = current ? "true" : null;
  }
  if (byId("log").offsetParent) delete layout.unread;
  emit("panel");
}

function closeMap() {
  delete layout.map;
  if (layout.tab === "map") layout.tab = "story";
  updateTabs();
}

// On a larger screen a second tap puts the map away, or the panel beside it.
on("click", "[data-go], #more", (button) => {
  const tab = button.dataset.go ?? lastUnderMore;
  const again = button.ariaCurrent && !phone.matches;
  if (again && tab === "map") closeMap();
  else if (again && wide.matches && "map" in layout) layout.side = "";
  else showPanel(tab);
  updateTabs();
  saveLayout();
  scrollToActing();
});

listen("map:opened", ({ asked }) => {
  // A scene that was showing all along loads late, and must not take a phone from the tab that was picked meanwhile.
  const picked = sceneAtLoad === byId("showing").dataset.scene && (tabStorage.get("panels")?.[1] ?? "map") !== "map";
  sceneAtLoad = null;
  if (phone.matches && !asked && (picked || isTyping() || needsHero())) return;
  const typingOnSheet = isTyping() && document.activeElement.closest(".panel.sheets");
  showPanel("map");
  saveLayout();
  // The map has taken the sheet's place, and a player needs the sheet more than an empty tracker.
  const emptyTracker = layout.side === "fight" && !byId("order") && !isGm();
  if (!phone.matches && (typingOnSheet || needsHero() || emptyTracker)) showPanel("sheets");
});
listen("map:closed", closeMap);
for (const size of [phone, wide]) size.addEventListener("change", () => showPanel(layout.tab));

// A newcomer starts where the next step is: the invite for a GM alone, a character for a player with none.
function firstPanels() {
  if (byId("seats")?.children.length === 1 && !byId("order")) return ["people"];
  return needsHero() ? ["sheets"] : ["sheets", "story"];
}
for (const tab of tabStorage.get("panels") ?? firstPanels()) if (tab && tab !== "map") showPanel(tab);

// When a control is swapped away, such as End my turn, the focus stays in its panel.
let lastFocus = null;
on("focusin", "*", (control) => (lastFocus = { control, panel: control.closest(".panel") }));

let hadMap = false;
let lastTurn = null;

function followTable() {
  if (document.activeElement === document.body && lastFocus?.control.isConnected === false) {
    lastFocus.panel?.focus({ preventScroll: true });
  }
  if (hadMap && byId("map").hidden) closeMap();
  hadMap = !byId("map").hidden;
  // A co-GM who becomes a player loses a panel.
  if (byId("seats") && layout.side && !document.querySelector(`.panel.${layout.side}`)) showPanel("people");
  const fightBegins = lastTurn === "" && byId("order");
  if (fightBegins && !phone.matches && layout.side === "sheets" && !isTyping() && !needsHero()) showPanel("fight");
  if (lastTurn !== byId("turn").dataset.turn) scrollToActing();
  lastTurn = byId("turn").dataset.turn;
  const status = byId("paused") ? _("Paused") : dueText();
  document.title = [status, byId("title").textContent, "Storytable"].filter(Boolean).join(" · ");
}

/** What the fight wants from this seat, if anything. */
export const dueText = () =>
  ({ turn: _("Your turn"), initiative: _("Roll initiative"), next: _("On deck") })[byId("turn").dataset.due];

let paused = false;
let focusBeforePause = null;

function coverTable() {
  const covered = paused && !document.body.matches(".behind");
  byId("play").inert = covered;
  byId("look-behind")?.replaceChildren(covered ? _("Look behind the pause") : _("Cover the table again"));
}

on("click", "#look-behind", () => {
  document.body.classList.toggle("behind");
  coverTable();
});

function showPause() {
  if (paused === Boolean(byId("paused"))) return coverTable();
  paused = !paused;
  if (paused) focusBeforePause = document.activeElement;
  document.body.classList.remove("behind");
  dismiss("glimpse");
  for (const box of all("#toasts > *")) box.hidden = paused;
  coverTable();
  if (paused) return byId("paused").focus();
  // What was being written in the pause must not run on into a box with a name on it.
  if (!lastFocus?.control.matches("#paused input, .unsent")) focusBeforePause?.focus();
}

onRender(followTable);
onRender(showPause);
