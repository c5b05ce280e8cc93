// What a character, scene, page, item or sound becomes when a GM drops it on the map.
import { newId, postJson } from "../core/connection.js";
import { _, lang } from "../core/i18n.js";
import { byId, create, emit, on, setText, toast } from "../core/page.js";
import { dragged, THING } from "../folders/dragging.js";
import { playSound } from "../sounds/play.js";
import { toScene, viewCentre } from "./camera.js";
import { clamp, rounded } from "./geometry.js";
import { scene, tokens } from "./records.js";
import { select } from "./selection.js";
import { sendCommand } from "./server.js";

const hint = create("div", { id: "drop-hint", hidden: true, ariaHidden: "true" });
const words = hint.appendChild(create("span"));
byId("map").append(hint);

async function placeCharacter(character, at) {
  const reply = tokens.has(character)
    ? await sendCommand("move_tokens", { moves: [{ character, ...at }], free: true, aside: true })
    : await sendCommand("place_tokens", { characters: [character], ...at });
  if (reply && tokens.has(character)) select([character]);
}

async function placeOpponent(name, at) {
  const reply = await sendCommand("place_opponents", { name, language: lang, ...at });
  if (reply) select(reply.character_ids.filter((id) => tokens.has(id)));
}

async function leaveItem(id, at) {
  const [, place, thing] = id.match(/^(.*)-([^-]*)$/);
  const url = `${document.body.dataset.api}/loot/${place}/${thing}/map`;
  const response = await postJson(url, { id: newId(), scene: scene.id, ...at }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok) toast(answer?.detail ?? _("The server is not answering."));
  else if (answer?.prop_id)
    toast(_("It lies in a chest. Tap the chest’s marker to open it to the players."), { kind: "note" });
}

/** By kind: what the hint says, and what the drop does. A picture for mood takes only those that need no place. */
const KINDS = {
  character: {
    hint: (id) => (tokens.has(id) ? _("Move the token here") : _("Put the token here")),
    drop: placeCharacter,
  },
  opponent: { hint: () => _("Put a new one here"), drop: placeOpponent },
  page: {
    hint: () => _("Pin the page here"),
    drop: (page, at) => sendCommand("add_pin", { page, ...at, aside: true }),
  },
  item: { hint: () => _("Leave it here, in a chest"), drop: leaveItem },
  scene: { hint: () => _("Open the scene on your screen"), drop: (id) => emit("scene:wanted", id), anywhere: true },
  sound: { hint: () => _("Play it to the table"), drop: playSound, anywhere: true },
};

function read(thing) {
  const [, kind, id] = thing?.match(/^(\w+):(.+)$/) ?? [];
  return { kind: Object.hasOwn(KINDS, kind) ? KINDS[kind] : null, id };
}

function objectionTo(kind) {
  if (kind.anywhere) return null;
  if (!scene.gm) return _("Go back to your own view of the map first.");
  return scene.kind === "mood" ? _("This scene is a picture, and nothing can be put on it.") : null;
}

/** `thing` is a row's `data-thing`. */
export function dropThing(thing, { x, y } = viewCentre()) {
  const { kind, id } = read(thing);
  if (!kind || !scene) return;
  const objection = objectionTo(kind);
  return objection ? toast(objection) : kind.drop(id, { x: rounded(x), y: rounded(y) });
}

const isForTheMap = ({ dataTransfer }) => scene && byId("scenes") && dataTransfer.types.includes(THING);
// A pin or a marker lies over the surface, and must not swallow a drop.
const TARGET = "#map-surface, #map-pins, #map-containers";

function showHint(_target, event) {
  if (!isForTheMap(event)) return;
  event.preventDefault();
  // What is dragged from a second window is not known until it is dropped.
  const { kind, id } = read(dragged);
  setText(words, kind ? (objectionTo(kind) ?? kind.hint(id)) : _("Drop it on the map"));
  const { left, top } = byId("map").getBoundingClientRect();
  hint.hidden = false;
  const [clear, width] = [byId("map-clear").getBoundingClientRect(), words.offsetWidth];
  const x = clamp(event.clientX - width / 2, clear.left, clear.right - width);
  words.style.translate = `${x - left}px calc(${event.clientY - top}px - 100% - 2.2rem)`;
}

on("dragenter", TARGET, showHint);
on("dragover", TARGET, showHint);
on("dragleave", TARGET, () => (hint.hidden = true));
on("drop", TARGET, (_target, event) => {
  hint.hidden = true;
  if (!isForTheMap(event)) return;
  event.preventDefault();
  dropThing(event.dataTransfer.getData(THING), toScene(event));
});
