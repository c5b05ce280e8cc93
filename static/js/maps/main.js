// Opens a scene on this screen: the one that is shown, or one that the GM is preparing.
import { tell } from "../connection.js";
import { byId, kept, on } from "../page.js";
import { showBar } from "./bar.js";
import { closeIn, fit, zoomBy } from "./camera.js";
import "./fog.js";
import { abandon } from "./gestures.js";
import "./keyboard.js";
import { maskPicture } from "./picture.js";
import { isBlank, scene, take, watch } from "./records.js";
import { select } from "./selection.js";
import { showSettings } from "./settings.js";
import { stage } from "./stage.js";
import { takeUp, tool, toolName } from "./toolbox.js";
import "./tools/align.js";
import "./tools/build.js";
import "./tools/draw.js";
import { showTurn } from "./turn.js";
import { act } from "./wire.js";

const map = byId("map");
// A GM's private scene, or view as the players, is kept through a reload.
let wanted = (byId("scenes") && kept.get("map")) || { scene: null, as_player: false };
/** Set while this person waits for a scene that they asked for: the tool to take up in it. */
let asked = null;
let [opened, toolsFor, toolsReady] = [null, null, null];

const style = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("../../css/map.css", import.meta.url) });
const styled = new Promise((resolve) => (style.onload = style.onerror = resolve));
document.head.append(style);
document.fonts.load("600 1em Fraunces").then(() => stage.batchDraw(), () => {});

function follow(changes) {
  wanted = { ...wanted, ...changes };
  kept.set("map", wanted);
  maskPicture(wanted.as_player);
  tell({ type: "open_map", ...wanted });
}

/** Open a scene on this screen alone, or with null, go back to the one that is shown. */
export function open(id, firstTool = "move") {
  asked = firstTool;
  follow({ scene: id, as_player: false });
}

// They are fetched, since a GM has more of them and a display none.
function fetchTools() {
  const role = scene.gm || wanted.as_player ? "gm" : "player";
  if (role === toolsFor || document.body.matches(".display")) return toolsReady;
  toolsFor = role;
  const target = byId("map-controls");
  const fetched = htmx.ajax("GET", `${document.body.dataset.page}/forms/map`, { source: target, target, swap: "innerHTML" });
  return (toolsReady = fetched.then(() => byId("map-tools") || (toolsFor = null)));
}

function showBlank() {
  byId("map-unlit").hidden = !isBlank() || scene.gm;
  if (!byId("map-blank")) return;
  byId("map-blank").hidden = !isBlank() || !scene.gm;
  for (const button of byId("map-blank").querySelectorAll("button")) button.hidden = button.value !== scene?.fog;
}

function showControls(firstTool) {
  const previewing = wanted.as_player && !scene.gm;
  map.classList.toggle("previewing", previewing);
  if (!byId("map-tools")) return;
  for (const button of document.querySelectorAll("[data-map-tool][data-gm]")) button.hidden = !scene.gm;
  if (byId("map-private")) {
    byId("map-private").hidden = scene.shown || previewing;
    byId("map-previewing").hidden = !previewing;
  }
  byId("map-name").textContent = scene.name;
  if (firstTool || byId(`map-tool-${toolName}`)?.ariaPressed !== "true" || byId(`map-tool-${toolName}`).hidden) takeUp(firstTool ?? "move");
  for (const show of [showSettings, showBar, showTurn]) show();
}

async function showScene() {
  const changed = scene?.id !== opened;
  opened = scene?.id;
  if (changed) {
    abandon();
    tool.cancel?.();
    select([]);
  }
  if (!scene) {
    map.hidden = true;
    delete map.dataset.scene;
    return document.dispatchEvent(new Event("map:closed"));
  }
  // Once the players have it too, the GM follows whatever they are shown next.
  if (scene.shown && wanted.scene === scene.id) follow({ scene: null });
  const firstTool = !wanted.scene || wanted.scene === scene.id ? asked : null;
  if (firstTool) asked = null;
  await Promise.all([styled, fetchTools()]);
  if (!scene) return;
  map.hidden = false;
  Object.assign(map.dataset, { scene: scene.id, kind: scene.kind });
  byId("map-surface").ariaLabel = `Map: ${scene.name}`;
  showBlank();
  showControls(firstTool ?? (changed ? "move" : null));
  if (changed || firstTool) document.dispatchEvent(new CustomEvent("map:opened", { detail: { asked: Boolean(firstTool) } }));
}

const VIEWS = {
  in: () => zoomBy(1.5),
  out: () => zoomBy(1 / 1.5),
  fit,
  find: closeIn,
  preview: () => follow({ as_player: true }),
  own: () => follow({ as_player: false }),
  show: () => act("show_scene"),
  close: () => follow({ scene: null }),
};

on("click", "[data-map-view]", ({ dataset }) => VIEWS[dataset.mapView]());
watch("scene", showScene);
watch("fog", showBlank);
document.addEventListener("map", ({ detail }) => take(detail));
document.addEventListener("connected", () => follow());
document.addEventListener("done:show_scene", () => (wanted.scene || wanted.as_player) && follow({ scene: null, as_player: false }));
follow();
