// The GM's list of scenes: sending files, and opening a scene to prepare it.
import { submit } from "../core/commands.js";
import { _, lang } from "../core/i18n.js";
import { upload } from "../core/lazy/upload.js";
import { all, byId, create, listen, on, onRender, toast } from "../core/page.js";
import { showPanel } from "../core/screen.js";
import { openScene } from "./open-scene.js";

let uploadQueue = Promise.resolve();

/** Uploads one file at a time, each with its own progress note. With `scene`, the file is that scene's new picture. */
function uploadFiles(files, scene) {
  const kind = document.querySelector("[name=scene-kind]:checked")?.value;
  for (const note of byId("scene-uploads").querySelectorAll(":scope > :is(.note, .problem)")) note.remove();
  for (const file of files) {
    const note = create("div", { textContent: _("Waiting to send {file}…", { file: file.name }) });
    byId("scene-uploads").append(note);
    note.scrollIntoView({ block: "nearest" });
    const alone = files.length === 1 && !scene;
    uploadQueue = uploadQueue.then(async () => {
      try {
        note.replaceChildren();
        const answer = await uploadFile(file, scene, kind, note);
        if (!answer) return note.remove();
        if (alone) await openScene(answer.id, kind === "map" && !answer.aligned ? "grid" : undefined);
        if (answer.grid?.source === "picture") return offerGrid(note, file, answer);
        showOutcome(note, file, answer.warnings, "note", answer.windows ? [offerDoors(note, answer.id)] : []);
      } catch (error) {
        showOutcome(note, file, [error.message], "problem");
      }
    });
  }
}

function uploadFile(file, scene, kind, place) {
  const body = new FormData();
  body.set("kind", kind);
  body.set("file", file);
  const url = `${document.body.dataset.api}/scenes${scene ? `/${scene}/picture` : ""}`;
  return upload(url, body, { place, maxBytes: Number(byId("scene-file").dataset.maxBytes) });
}

function offerDoors(note, scene) {
  const makeDoors = () => submit(note, { type: "turn_windows_into_doors", scene }, { done: () => note.remove() });
  return [_("Make them all doors"), makeDoors];
}

/** Tells of the grid that the server found on a picture. The Grid tool draws it brightly, to compare. */
function offerGrid(note, file, { id, columns, rows, grid, warnings }) {
  const found = _(
    "Found a grid on the picture, and lined the scene up with it: {columns} × {rows} cells of {cell} px.",
    {
      columns: Math.round(columns),
      rows: Math.round(rows),
      cell: grid.cell.toLocaleString(lang, { maximumFractionDigits: 1 }),
    },
  );
  const correct = () => {
    note.remove();
    openScene(id, "grid");
  };
  showOutcome(note, file, [found, ...warnings], "note", [[_("Check or correct it"), correct]], _("Keep it"));
}

/** `offers` are the labels and actions of buttons beside the one that puts the note away. */
function showOutcome(note, file, lines, kind, offers = [], away = _("Got it")) {
  if (!lines.length) return note.remove();
  const actions = [...offers, [away, () => note.remove()]];
  const buttons = create("div", { className: "buttons" });
  buttons.append(
    ...actions.map(([textContent, onclick]) => create("button", { className: "small", textContent, onclick })),
  );
  note.className = kind;
  note.append(
    create("b", { textContent: file.name }),
    ...lines.map((textContent) => create("p", { textContent })),
    buttons,
  );
  // On a phone the map takes this panel's place, which may not have happened yet.
  const toastIfHidden = () => note.isConnected && !note.offsetParent && toast(lines.join(" "), { kind, actions });
  toastIfHidden();
  if (kind === "note") document.addEventListener("map:opened", toastIfHidden, { once: true });
}

function uploadPicked(input) {
  uploadFiles([...input.files], input.dataset.pictureOf);
  input.value = "";
}

on("change", "#scene-file, [data-picture-of]", uploadPicked);
// A file may have been picked while this module was loading.
uploadPicked(byId("scene-file"));

for (const type of ["dragover", "dragleave", "drop"]) {
  on(type, ".panel.scenes, .panel.map", (_panel, event) => {
    if (!event.dataTransfer.types.includes("Files") || !byId("scene-file") || event.target.dataset.pictureOf) return;
    event.preventDefault();
    document.body.classList.toggle("file-over", type === "dragover");
    if (type !== "drop") return;
    showPanel("scenes");
    uploadFiles([...event.dataTransfer.files]);
  });
}

listen("done:add_scene", ({ reply, element: form }) => {
  form.closest("details")?.removeAttribute("open");
  openScene(reply.scene_id);
});

function markOpen() {
  const id = `scene-${byId("map").dataset.scene}`;
  for (const item of all("#scenes .rows > li")) item.ariaCurrent = item.id === id ? "true" : null;
}
onRender(markOpen);
listen("map:opened", markOpen);
