// The GM's list of scenes: sending files, and opening a scene to prepare it.
import { _ } from "../core/i18n.js";
import { upload } from "../core/lazy/upload.js";
import { byId, create, listen, on, onRender, toast } from "../core/page.js";
import { showPanel } from "../core/screen.js";
import { openScene } from "./open-scene.js";

let uploadQueue = Promise.resolve();

/** Uploads one file at a time, each with its own progress note. With `scene`, the file is that scene's new picture. */
function uploadFiles(files, scene) {
  const kind = document.querySelector("[name=scene-kind]:checked")?.value;
  for (const note of byId("scene-uploads").querySelectorAll(":scope > :not(:has(progress))")) note.remove();
  for (const file of files) {
    const note = create("div");
    note.append(
      create("b", { textContent: file.name }),
      create("progress", { value: 0, ariaLabel: _("Sending {file}", { file: file.name }) }),
    );
    byId("scene-uploads").append(note);
    note.scrollIntoView({ block: "nearest" });
    const alone = files.length === 1 && !scene;
    uploadQueue = uploadQueue.then(async () => {
      try {
        const answer = await uploadFile(file, scene, kind, note.lastChild);
        if (alone) await openScene(answer.id, kind === "map" && !answer.aligned ? "grid" : undefined);
        showOutcome(note, answer.warnings, "note");
      } catch (error) {
        showOutcome(note, [error.message], "problem");
      }
    });
  }
}

function uploadFile(file, scene, kind, progress) {
  // A browser that is refused halfway through sending reports only a broken line.
  const limit = Number(byId("scene-file").dataset.maxBytes);
  if (file.size > limit) {
    throw new Error(
      _("That is too large. A file can have at most {limit} bytes.", { limit: limit.toLocaleString("en") }),
    );
  }
  const body = new FormData();
  body.set("kind", kind);
  body.set("file", file);
  return upload(`${document.body.dataset.api}/scenes${scene ? `/${scene}/picture` : ""}`, body, progress);
}

function showOutcome(note, lines, kind) {
  if (!lines.length) return note.remove();
  const done = create("button", { className: "small", textContent: _("Got it"), onclick: () => note.remove() });
  note.className = kind;
  note.lastChild.replaceWith(...lines.map((textContent) => create("p", { textContent })), done);
  // On a phone the map has taken this panel's place.
  if (!note.offsetParent) toast(lines.join(" "), { kind, actions: [[_("Got it"), () => note.remove()]] });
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
  for (const item of byId("scene-list")?.children ?? []) item.ariaCurrent = item.id === id ? "true" : null;
}
onRender(markOpen);
listen("map:opened", markOpen);
