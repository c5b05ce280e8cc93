// The GM's list of scenes: sending files, and opening a scene to prepare it.
import { byId, on, onRender } from "../page.js";
import { go } from "../screen.js";
import { toast } from "../toasts.js";
import { upload } from "../upload.js";
import { open } from "./open-scene.js";

const element = (name, properties) => Object.assign(document.createElement(name), properties);
let sending = Promise.resolve();

/** One file at a time, each with a note of its own. With `scene`, the file is that scene's new picture. */
function send(files, scene) {
  const kind = document.querySelector("[name=scene-kind]:checked").value;
  for (const note of byId("scene-uploads").querySelectorAll(":scope > :not(:has(progress))")) note.remove();
  for (const file of files) {
    const note = element("div");
    note.append(element("b", { textContent: file.name }), element("progress", { value: 0, ariaLabel: `Sending ${file.name}` }));
    byId("scene-uploads").append(note);
    note.scrollIntoView({ block: "nearest" });
    const alone = files.length === 1 && !scene;
    sending = sending.then(async () => {
      try {
        const answer = await post(file, scene, kind, note.lastChild);
        if (alone) await open(answer.id, kind === "map" && !answer.aligned ? "grid" : undefined);
        conclude(note, answer.warnings, "note");
      } catch (error) {
        conclude(note, [error.message], "problem");
      }
    });
  }
}

function post(file, scene, kind, progress) {
  // A browser that is refused halfway through sending reports only a broken line.
  const limit = Number(byId("scene-file").dataset.maxBytes);
  if (file.size > limit) throw new Error(`That is too large. A file can have at most ${limit.toLocaleString("en")} bytes.`);
  const body = new FormData();
  body.set("kind", kind);
  body.set("file", file);
  return upload(`${document.body.dataset.api}/scenes${scene ? `/${scene}/picture` : ""}`, body, progress);
}

function conclude(note, lines, kind) {
  if (!lines.length) return note.remove();
  const done = element("button", { className: "small", textContent: "Got it", onclick: () => note.remove() });
  note.className = kind;
  note.lastChild.replaceWith(...lines.map((textContent) => element("p", { textContent })), done);
  // On a phone the map has taken this panel's place.
  if (!note.offsetParent) toast(lines.join(" "), { kind, actions: { "Got it": done.onclick } });
}

function take(input) {
  send([...input.files], input.dataset.pictureOf);
  input.value = "";
}

on("change", "#scene-file, [data-picture-of]", take);
// A file may have been picked while this code was on its way.
take(byId("scene-file"));

for (const type of ["dragover", "dragleave", "drop"]) {
  on(type, ".panel.scenes, .panel.map", (_, event) => {
    if (!event.dataTransfer.types.includes("Files") || !byId("scene-file") || event.target.dataset.pictureOf) return;
    event.preventDefault();
    document.body.classList.toggle("file-over", type === "dragover");
    if (type !== "drop") return;
    go("scenes");
    send([...event.dataTransfer.files]);
  });
}

document.addEventListener("done:add_scene", ({ detail: { reply, element: form } }) => {
  form.closest("details")?.removeAttribute("open");
  open(reply.scene_id);
});

function markOpen() {
  const id = `scene-${byId("map").dataset.scene}`;
  for (const item of byId("scene-list")?.children ?? []) item.ariaCurrent = item.id === id ? "true" : null;
}
onRender(markOpen);
document.addEventListener("map:opened", markOpen);
