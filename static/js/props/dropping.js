// Pictures that a GM drops, pastes or picks on the map. A question asks what they are to become.
import { _, ngettext } from "../core/i18n.js";
import { all, byId, on, onRender, setText, toast } from "../core/page.js";
import { showPanel } from "../core/screen.js";
import { toScene, viewCentre } from "../maps/camera.js";
import { scene, watch } from "../maps/records.js";
import { sendCommand } from "../maps/server.js";
import { surface } from "../maps/stage.js";
import { tokenAt } from "../maps/tokens.js";
import { addToLibrary } from "../picture_library/adding.js";
import { counted, nameFromFile, readyOpponentIn } from "./naming.js";
import { placePicture } from "./placing.js";

const MAX_FILES = 20;
const JSON_START = /^[\s\0\ufffd]*\{/;
/** What the question is about: the `files`, the `point` on the `scene`, and the `token` that they were dropped on. */
let asked = null;
/** Files that become scenes as soon as the form for that has been fetched. */
const forScenes = [];
let lastPointer = null;

const question = () => byId("picture-question");
/** Only a GM's controls have the question. */
const canAsk = () => scene && question() && surface.offsetParent && !surface.closest("[inert]");

function makeScenes(files) {
  forScenes.push(...files);
  showPanel("scenes");
  byId("new-scene").scrollIntoView({ block: "nearest" });
  handOverScenes();
}

function handOverScenes() {
  if (!forScenes.length || !byId("scene-file")) return;
  const picked = new DataTransfer();
  for (const file of forScenes.splice(0)) picked.items.add(file);
  Object.assign(byId("scene-file"), { files: picked.files }).dispatchEvent(new Event("change", { bubbles: true }));
}
onRender(handOverScenes);

/** A Universal VTT map is JSON, which no picture is. */
async function isAMap(file) {
  const start = await file
    .slice(0, 100)
    .text()
    .catch(() => "");
  return JSON_START.test(start);
}

async function take(files, point) {
  const about = { scene: scene.id, point: point ?? viewCentre(), token: point && tokenAt(point, 0) };
  const maps = await Promise.all(files.map((file) => scene.kind === "mood" || isAMap(file)));
  if (maps.includes(true)) makeScenes(files.filter((_file, at) => maps[at]));
  const pictures = files.filter((_file, at) => !maps[at]);
  if (pictures.length > MAX_FILES) toast(_("Drop at most {limit} pictures on the map at once.", { limit: MAX_FILES }));
  else if (pictures.length && scene?.id === about.scene) ask({ ...about, files: pictures });
}

function ask(about) {
  asked = about;
  const [{ files, token }, form] = [about, question()];
  form.reset();
  form.hidden = false;
  byId("picture-asked").textContent =
    files.length === 1
      ? _("What should “{file}” become?", { file: files[0].name })
      : ngettext("What should {count} picture become?", "What should these {count} pictures become?", files.length);
  form.querySelector(".picture-names").hidden = files.length > 1;
  form.elements.called.value = nameFromFile(files[0]);
  followName();
  showFightButton();
  byId("picture-portrait").hidden = !token || files.length > 1;
  byId("picture-portrait").textContent = token ? _("Portrait of {name}", { name: token.name }) : "";
  form.querySelector("button[value]:not([hidden])").focus();
  showPreview(about);
}

const readyOpponents = () => [...question().elements.like.options];

/** The stats follow the name until the GM picks some. */
function followName() {
  const { called, like } = question().elements;
  if (asked && !asked.statsPicked) like.value = readyOpponentIn(called.value, readyOpponents());
}

/** The party is not on a scene that is still being prepared, so nobody fights there. */
function showFightButton() {
  if (!asked || !scene || !question()) return;
  byId("picture-fight").hidden = !scene.shown;
  const running = byId("tracker").matches(".running");
  setText(byId("picture-fight").lastElementChild, running ? _("Place in the fight") : _("Place and fight"));
}

/** It is left out for a format that this browser cannot read, though the server may. */
async function showPreview(about) {
  const canvas = /** @type {HTMLCanvasElement} */ (question().getElementsByTagName("canvas")[0]);
  canvas.hidden = true;
  const image = await createImageBitmap(about.files[0]).catch(() => null);
  if (image && asked === about) {
    const scale = 160 / Math.max(image.width, image.height);
    Object.assign(canvas, { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.hidden = false;
  }
  image?.close();
}

function close() {
  asked = null;
  if (question()?.contains(document.activeElement)) surface.focus({ preventScroll: true });
  if (question()) question().hidden = true;
}

async function answer(kind) {
  if (!asked || !question().reportValidity()) return;
  const { files, point, token, scene: sceneId } = asked;
  const { called, like, few, many, concealed } = question().elements;
  const [typed, stats, ready] = [called.value.trim(), like.value, readyOpponents()];
  const [count, hidden, gap] = [many.value || few.value || 1, concealed.checked, kind === "prop" ? scene.cell : 0];
  close();
  if (kind === "scene") return makeScenes(files);
  for (const [at, file] of files.entries()) {
    const name = files.length > 1 ? nameFromFile(file) : typed;
    const isOpponent = kind === "token" || kind === "fight";
    // An opponent's name may be "3 x Wolf", which is no name for a picture.
    const picture = await addToLibrary(file, isOpponent ? "" : name);
    if (!picture) continue;
    const place = { x: point.x + (at % 5) * gap, y: point.y + Math.floor(at / 5) * gap };
    if (isOpponent) {
      const like = (files.length > 1 ? readyOpponentIn(name, ready) : stats) || null;
      const unnamed = like ? ready.find(({ value }) => value === like).label : _("Opponent");
      const fields = { name: counted(count, name || unnamed), like, fight: kind === "fight" };
      await placePicture("token", picture, { scene: sceneId, hidden, ...fields }, place);
    } else if (kind === "prop") {
      await placePicture(kind, picture, { scene: sceneId, hidden, ...(name && { name }) }, place);
    } else await sendCommand("use_as_portrait", { scene: undefined, picture, character: token.id });
  }
}

on("click", "#picture-question [type=button][value]", ({ value }) => answer(value));
on("submit", "#picture-question", () => answer(scene?.shown ? "fight" : "token"));
on("input", "#picture-question :is(input, select)", ({ name, value }) => {
  const { many } = question().elements;
  if (name === "called") followName();
  if (name === "like" && asked) asked.statsPicked = true;
  if (name === "few") many.value = "";
  if (name === "many")
    for (const radio of all("[name=few]", question())) radio.checked = !value && radio.defaultChecked;
});
onRender(showFightButton);
on("click", "#picture-cancel", close);
on("keydown", "#picture-question", (_form, { key }) => key === "Escape" && close());
watch("scene", () => (asked && scene?.id !== asked.scene ? close() : showFightButton()));

// Captured, so that the list of scenes gets only the files that are dropped while no scene is open.
for (const type of ["dragover", "dragleave", "drop"]) {
  const handle = (_panel, event) => {
    if (!event.dataTransfer.types.includes("Files") || !canAsk()) return;
    event.preventDefault();
    event.stopPropagation();
    byId("map").classList.toggle("file-over", type === "dragover");
    if (type === "drop") take([...event.dataTransfer.files], toScene(event));
  };
  on(type, ".panel.map", handle, { capture: true });
}

surface.addEventListener("pointermove", (event) => (lastPointer = event.pointerType === "mouse" ? event : null));
surface.addEventListener("pointerleave", () => (lastPointer = null));

// A paste is for the box that is being typed in, unless it has no text and the mouse is on the map.
on("paste", "*", (element, event) => {
  const { files, types } = event.clipboardData;
  const forABox = element.matches("input, textarea") && (!lastPointer || types.includes("text/plain"));
  if (!files.length || forABox || element.closest(".panel.journal") || !canAsk()) return;
  event.preventDefault();
  take([...files], lastPointer && toScene(lastPointer));
});

on("click", "[data-pick-picture]", () => byId("map-picture").click());
on("change", "#map-picture", (input) => {
  if (input.files.length) take([...input.files], null);
  input.value = "";
});
