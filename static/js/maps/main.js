// Opens a scene on this screen: the one that is shown, or one that the GM is preparing.

import "../areas/tool.js";
import { sendFrame } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import { loadStyle } from "../core/lazy/styles.js";
import { all, byId, emit, isDisplay, listen, on, onRender, setText, tabStorage } from "../core/page.js";
import "./arriving.js";
import { fit, zoomBy, zoomToToken } from "./camera.js";
import { showSelectionCard } from "./selection-card.js";
import "./dropped-things.js";
import "./fog.js";
import { cancelGesture } from "./gestures.js";
import "./keyboard.js";
import { maskPicture } from "./picture.js";
import { applyFrame, isBlank, scene, watch } from "./records.js";
import { select } from "./selection.js";
import { showSettings } from "./settings.js";
import { stage } from "./stage.js";
import { selectTool, tool, toolName } from "./toolbox.js";
import "./tools/align.js";
import "./tools/build.js";
import "./tools/draw.js";
import "./tools/fog.js";
import "../props/tool.js";
import "../loot/markers.js";
import { sendCommand } from "./server.js";
import { showNextStep } from "./turn-controls.js";

const map = byId("map");
const OWN_VIEW = { as_player: false, as_seat: null };
// A GM's private scene, or view as the players, is kept through a reload.
let subscription = (byId("scenes") && tabStorage.get("map")) || { scene: null, ...OWN_VIEW };
/** While this person waits for a scene that they opened: the tool to select in it. */
let requestedTool = null;
let [openedId, toolsRole, toolsReady] = [null, null, null];

const styleLoaded = loadStyle("map");
document.fonts.load("600 1em Fraunces").then(
  () => stage.batchDraw(),
  () => {},
);

function subscribe(changes) {
  subscription = { ...subscription, ...changes };
  tabStorage.set("map", subscription);
  maskPicture(subscription);
  sendFrame({ type: "open_map", differences: true, ...subscription });
}

/** Opens a scene on this screen alone. Null goes back to the scene that the players are shown. */
export function openScene(id, firstTool = "move") {
  requestedTool = firstTool;
  subscribe({ scene: id, ...OWN_VIEW });
}

/** Looks through one player's eyes, on whichever scene they are. */
export function seeAs(seat) {
  requestedTool = "move";
  subscribe({ scene: null, as_player: true, as_seat: seat });
}

/** Offers the players of the list under Scenes, which the server keeps up to date. */
function showEyes() {
  const select = byId("map-eyes");
  if (!select) return;
  const buttons = all("[data-see-as]").filter((button) => !(button.disabled && scene?.shown));
  const players = buttons.map(({ dataset }) => [dataset.name, dataset.seeAs]);
  if (select.listed !== JSON.stringify(players)) {
    select.listed = JSON.stringify(players);
    const options = players.map(([name, seat]) => new Option(_("As {name} sees it", { name }), seat));
    select.replaceChildren(select.options[0], ...options);
  }
  select.value = players.some(([, seat]) => seat === subscription.as_seat) ? subscription.as_seat : "";
}

// The tools are fetched apart from the page, since a GM has more of them and a display has none.
function fetchTools() {
  const role = scene.gm || subscription.as_player ? "gm" : "player";
  if (role === toolsRole || isDisplay) return toolsReady;
  toolsRole = role;
  const target = byId("map-controls");
  const fetched = htmx.ajax("GET", `${document.body.dataset.page}/forms/map`, {
    source: target,
    target,
    swap: "innerHTML",
  });
  toolsReady = fetched.then(() => {
    if (!byId("map-tools")) toolsRole = null;
  });
  return toolsReady;
}

function showBlankNotice() {
  byId("map-unlit").hidden = !isBlank() || scene.gm;
  if (!byId("map-blank")) return;
  byId("map-blank").hidden = !isBlank() || !scene.gm;
  for (const button of byId("map-blank").querySelectorAll("button")) button.hidden = button.value !== scene?.fog;
}

function showControls(firstTool) {
  const previewing = subscription.as_player && !scene.gm;
  map.classList.toggle("previewing", previewing);
  if (!byId("map-tools")) return;
  for (const button of document.querySelectorAll("[data-map-tool][data-gm]")) button.hidden = !scene.gm;
  if (byId("map-private")) {
    byId("map-private").hidden = scene.shown || previewing;
    byId("map-previewing").hidden = !previewing;
    byId("map-apart").hidden = !scene.apart;
    if (scene.apart) setText(byId("map-present"), _("Showing to {names}", { names: scene.players.join(", ") }));
    showEyes();
  }
  byId("map-name").textContent = scene.name;
  if (firstTool || byId(`map-tool-${toolName}`)?.ariaPressed !== "true" || byId(`map-tool-${toolName}`).hidden) {
    selectTool(firstTool ?? "move");
  }
  for (const show of [showSettings, showSelectionCard, showNextStep]) show();
}

async function showScene() {
  const changed = scene?.id !== openedId;
  openedId = scene?.id;
  if (changed) {
    cancelGesture();
    tool.cancel?.();
    select([]);
  }
  if (!scene) {
    map.hidden = true;
    delete map.dataset.scene;
    return emit("map:closed");
  }
  // Once it is the table's scene, the GM follows whatever is shown next.
  if (scene.gm && scene.shown && !scene.apart && subscription.scene === scene.id) subscribe({ scene: null });
  const firstTool = !subscription.scene || subscription.scene === scene.id ? requestedTool : null;
  if (firstTool) requestedTool = null;
  await Promise.all([styleLoaded, fetchTools()]);
  if (!scene) return;
  map.hidden = false;
  Object.assign(map.dataset, { scene: scene.id, kind: scene.kind });
  byId("map-surface").ariaLabel = _("Map: {name}", { name: scene.name });
  showBlankNotice();
  showControls(firstTool ?? (changed ? "move" : null));
  if (changed || firstTool) emit("map:opened", { asked: Boolean(firstTool) });
}

const VIEW_BUTTONS = {
  in: () => zoomBy(1.5),
  out: () => zoomBy(1 / 1.5),
  fit,
  find: zoomToToken,
  preview: () => subscribe({ as_player: true }),
  own: () => subscribe({ scene: scene.id, ...OWN_VIEW }),
  show: () => sendCommand("show_scene"),
  close: () => subscribe({ scene: null }),
};

on("click", "[data-map-view]", ({ dataset }) => VIEW_BUTTONS[dataset.mapView]());
// A private scene stays open, as that player would see it. Otherwise the view goes to where they are.
on("change", "#map-eyes", ({ value }) =>
  subscribe({ scene: value && scene.shown ? null : scene.id, as_seat: value || null }),
);
onRender(showEyes);
watch("scene", showScene);
watch("sight ground", showBlankNotice);
listen("map", applyFrame);
listen("scene:wanted", openScene);
listen("connected", () => subscribe());
listen(
  "done:show_scene",
  () => (subscription.scene || subscription.as_player) && subscribe({ scene: null, ...OWN_VIEW }),
);
subscribe();
