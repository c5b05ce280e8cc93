// The characters, scenes, pages, items and sounds that the server finds, and opening each kind.
import "../characters/face-portrait.js";
import "../folders/dragging.js";
import { postJson } from "../core/connection.js";
import { all, byId, create, toast } from "../core/page.js";
import { elsewhere, showPanel } from "../core/screen.js";
import { openSheet } from "../sheets/index.js";
import { playSound } from "../sounds/play.js";
import { openPanel } from "./commands.js";
import { goTo, reach } from "./going.js";

const TIMEOUT_MS = 8000;

async function showPlace(place, selector) {
  (await import("../loot/live.js")).showPlace(place);
  await goTo("loot", [selector]);
}

/** What a non-player character carries is only in the GM's list of all items. */
async function showItem({ id, holder, unlisted }, name) {
  if (unlisted === undefined) return showPlace(holder, `#tab-${id} summary, #tab-${id}:not(:has(summary))`);
  if (!(await reach("loot", ["#all-items > summary", "#item-search"]))) return;
  // A long list leaves some out.
  if (!byId(`item-${id}`)) await goTo("loot", ["#item-search"], name);
  await goTo("loot", [`#item-${id} summary`]);
}

/** For a character whose sheet this seat may not open: its token, or its row in the fight, or else what is known of it. */
async function showStranger(id, name) {
  const hasMap = !byId("map").hidden && byId("map").dataset.kind !== "mood" && !elsewhere.has("map");
  const token = hasMap && (await import("../maps/records.js")).tokens.get(id);
  if (token) {
    const [camera, selection] = await Promise.all([import("../maps/camera.js"), import("../maps/selection.js")]);
    await goTo("map", ["#map-surface"]);
    camera.bringIntoView(token);
    selection.select([id]);
  } else if (byId(`combatant-${id}`) && !elsewhere.has("fight")) {
    await goTo("fight", [`#combatant-${id}`]);
  } else {
    const health = byId(`character-${id}`)?.querySelector("small").textContent;
    toast([name, health].filter(Boolean).join(" · "), { kind: "note" });
  }
}

/** By kind. Each gets its row's `dataset` and its name, and changes only this screen. */
const OPEN = {
  character({ id, closed }, name) {
    if (closed !== undefined) return showStranger(id, name);
    if (!elsewhere.has("sheets")) openPanel("sheets");
    openSheet(id);
  },
  async scene({ id }) {
    if (byId("scenes")) await (await import("../maps/open-scene.js")).openScene(id);
    else showPanel("map");
    await goTo(null, [`#map[data-scene="${id}"] #map-surface`]);
  },
  async page({ id }) {
    (await import("../journal/rendered.js")).openPage(id);
    if (!elsewhere.has("journal")) await goTo("journal", ["#open-page"]);
  },
  item: showItem,
  container: ({ id }) => showPlace(id, `#tab-place-${id}`),
  // Not its Play button, or a second Enter would play it to the table.
  sound: ({ id }) => goTo("sound", [`#sound-${id}`]),
  encounter: ({ id }) => goTo("fight", ["#saved-fold > summary", `#start-saved-${id}`]),
  opponent: ({ id }) => goTo("fight", ["#opponents"], id),
};

async function second({ kind, id, thing }) {
  if (kind === "sound") return playSound(id);
  await goTo("map", ["#map-surface"]);
  (await import("../maps/dropped-things.js")).dropThing(thing);
}

function fromRow(row) {
  if (byId("map").hidden || byId("map").dataset.kind === "mood") row.querySelector(".needs-map")?.remove();
  const name = row.querySelector(".name").textContent;
  return {
    row,
    id: `${row.dataset.kind}:${row.dataset.id}`,
    name,
    words: row.dataset.filed,
    choose: () => OPEN[row.dataset.kind](row.dataset, name),
    second: row.querySelector(".second") && (() => second(row.dataset)),
  };
}

/** Returns null if the server does not answer. */
export async function findThings(words) {
  try {
    const response = await postJson(`${document.body.dataset.page}/find`, { words }, AbortSignal.timeout(TIMEOUT_MS));
    if (!response.ok) return null;
    const html = await response.text();
    const list = create("template", { innerHTML: html }).content.querySelector("div");
    const { more, canRoll } = list.dataset;
    return { html, things: all("[role=row]", list).map(fromRow), more: more === "", canRoll: canRoll === "" };
  } catch {
    return null;
  }
}
