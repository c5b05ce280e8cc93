// Which panels are in view. They are listed in the body's `data-panels`, and css/table/layout.css places them.
import { all, byId, dismiss, emit, isDisplay, on, onRender, seatStorage, tabStorage } from "./page.js";

export const phone = matchMedia("(width < 760px), (width < 1000px) and (height < 500px)");
const wide = matchMedia("(width >= 1120px) and (height >= 500px)");
const state = document.body.dataset;
const ownPanel = new URLSearchParams(location.search).get("panel");
export const isSecondWindow = ownPanel !== null;
/** The panels that a second window has. */
export const elsewhere = new Set();

export const isGm = () => byId("invite") !== null;
const panelOf = (name) => document.querySelector(`.panel.${CSS.escape(name)}`);
const isUnderMore = (name) => byId(`tab-${name}`)?.matches(".rest *");
export const isTyping = () => document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");
export const needsHero = () => byId("roster") && !isGm() && !document.querySelector("#roster .yours");
const isFighting = () => byId("order") !== null;
export const shownScene = () => byId("showing").dataset.scene;
export const isSingle = () => phone.matches || isSecondWindow || panelOf(tab)?.matches(".whole");

// A newcomer starts where the next step is: the invite for a GM alone, a character for a player with none.
const isAlone = byId("seats")?.children.length === 1 && !isFighting();
/** A fight on a map has a layout of its own. `open` lists the panels beside the story, oldest first. */
const layouts = seatStorage.get("layouts") ?? {
  usual: { open: [isAlone ? "people" : isGm() ? "fight" : "sheets"], smallStory: false },
  mapFight: { open: [], smallStory: true },
};
let layout = layouts.usual;
export const sceneAtLoad = shownScene();
export let hasMap = Boolean(sceneAtLoad) && sceneAtLoad !== layouts.closedScene;
/** The panel that was asked for last, which is the one that a phone shows. */
let tab = ownPanel ?? tabStorage.get("tab") ?? (isAlone ? "people" : needsHero() ? "sheets" : "story");
let lastUnderMore = "people";

const close = (...names) => (layout.open = layout.open.filter((name) => !names.includes(name)));

/** Sheets has a place of its own, and so has Fight during one. The other panels share a place. */
function open(name) {
  if (["story", "map"].includes(name) || !panelOf(name) || panelOf(name).matches(".whole")) return;
  const placeOf = (each) => (each === "sheets" || (each === "fight" && isFighting()) ? each : "shared");
  layout.open = [...layout.open.filter((other) => placeOf(other) !== placeOf(name)), name];
}

function panelsInView() {
  if (isDisplay) return ["story", "fight", ...(hasMap ? ["map"] : [])];
  if (isSingle()) return [tab];
  const beside = layout.open.filter(panelOf).slice(wide.matches ? 0 : -1);
  if (!hasMap) return ["story", ...beside, ...(wide.matches || !beside.length ? ["sheets"] : [])];
  return ["story", "map", ...beside];
}

const save = () => isSecondWindow || seatStorage.set("layouts", layouts);

function followFight() {
  const hasGround = hasMap && (shownScene() || !byId("map").hidden) && byId("map").dataset.kind !== "mood";
  const next = hasGround && isFighting() ? layouts.mapFight : layouts.usual;
  if (next !== layout) {
    const inUse = layout.open.find((name) => isTyping() && panelOf(name)?.contains(document.activeElement));
    layout = next;
    if (inUse || needsHero()) open(inUse ?? "sheets");
  }
  const [fight] = byId("turn").dataset.turn.split(" ");
  if (layout !== layouts.usual || fight === (layouts.lastFight ?? "")) return;
  // With no map to play it on, a new fight opens its panel. Afterwards a player has no use for that.
  if (fight && (wide.matches || !(isTyping() || needsHero()))) open("fight");
  if (!fight && !isGm()) close("fight");
  layouts.lastFight = fight;
  save();
}

function arrange() {
  followFight();
  // A co-GM who becomes a player loses some panels.
  if (!panelOf(tab)) tab = "story";
  const shown = panelsInView();
  // The story gives way to a panel that is placed over it.
  const isCrowded = wide.matches ? shown.includes("sheets") : shown.length > 2 && innerWidth > innerHeight;
  const flags = {
    single: isSingle(),
    side: shown.some(isUnderMore),
    latest: shown.includes("map") && shown.includes("story") && !isDisplay && (layout.smallStory || isCrowded),
    portraits: isFighting() && !shown.includes("fight") && (tab === "map" || !isSingle()),
  };
  const listed = [...new Set(shown), ...Object.keys(flags).filter((flag) => flags[flag])].join(" ");
  if (listed === state.panels && tab === state.tab) return;
  Object.assign(state, { panels: listed, tab });
  for (const button of all(".tabs button")) {
    const { go } = button.dataset;
    const isCurrent = go ? shown.includes(go) && !(go === "story" && flags.latest) : isUnderMore(tab);
    button.ariaCurrent = isCurrent ? "true" : null;
  }
  if (isUnderMore(tab)) lastUnderMore = tab;
  if (shown.includes("story")) delete state.unread;
  emit("panel");
}

function remember() {
  arrange();
  tabStorage.set("tab", tab);
  save();
}

/** Leaves a panel to the second window that has it, unless it is wanted `here`. */
export function showPanel(name, here = false) {
  if (elsewhere.has(name) && !here) return;
  tab = name;
  if (name === "map") [hasMap, layouts.closedScene] = [true, null];
  // With no map, a wide screen shows the sheets anyway.
  if (name !== "sheets" || hasMap || !wide.matches) open(name);
  dismiss("glimpse");
  remember();
}

export function hidePanel(name) {
  if (name === "map") [hasMap, layouts.closedScene] = [false, shownScene()];
  else close(...(wide.matches ? [name] : layout.open));
  if (tab === name) tab = "story";
  remember();
}

/** Shows a panel and focuses a control in it. A fold is opened. */
export function focusIn(name, id) {
  showPanel(name, true);
  const summary = document.querySelector(`#${id} > summary`);
  if (summary) byId(id).open = true;
  (summary ?? byId(id))?.focus();
}

export const isShown = (name) => state.panels.split(" ").includes(name);
const scrollToActing = () =>
  document.querySelector(".combatant.active")?.scrollIntoView({ block: "nearest", inline: "center" });

function resizeStory() {
  layout.smallStory = !isShown("latest");
  if (!layout.smallStory) close(...(wide.matches ? ["sheets"] : layout.open));
  remember();
}

// Where there is room for several panels, a second tap on a tab puts its panel away.
on("click", "[data-go], #more", (button, { detail }) => {
  const name = button.dataset.go ?? lastUnderMore;
  if (name === "story" && !isSingle()) resizeStory();
  else if (button.ariaCurrent && !isSingle()) hidePanel(name);
  else showPanel(name, button.matches(".tabs *"));
  scrollToActing();
  if (!detail && button.ariaCurrent && button.dataset.go) panelOf(name).focus();
});

/** Opens or closes the map, without taking a screen that shows one panel to it. */
export function setMap(isOpen) {
  hasMap = isOpen;
  if (!isOpen && tab === "map" && !isSecondWindow) tab = "story";
  arrange();
}

let lastTurn = null;
addEventListener("resize", arrange);
onRender(() => {
  arrange();
  if (lastTurn !== byId("turn").dataset.turn) scrollToActing();
  lastTurn = byId("turn").dataset.turn;
});
