// Sends the files that the GM picks in the Sound tab, or drops on it.
import { _ } from "../core/i18n.js";
import { upload } from "../core/lazy/upload.js";
import { all, byId, create, on, toast } from "../core/page.js";

let queue = Promise.resolve();

async function add(file, kind) {
  const body = new FormData();
  body.set("kind", kind);
  body.set("file", file);
  const options = { place: byId("sound-upload"), maxBytes: Number(byId("sound-file")?.dataset.maxBytes) };
  const named = (text) => [create("bdi", { textContent: file.name }), _("{name}: {text}", { name: "", text })];
  try {
    const added = await upload(`${document.body.dataset.api}/sounds`, body, options);
    if (added?.warnings.length) toast(named(added.warnings.join(" ")), { key: added.warnings.join(), kind: "note" });
  } catch ({ message }) {
    // It stays, since the rest of the files may take longer than a toast lasts.
    byId("sound-upload")
      ?.appendChild(create("p", { className: "problem refused", role: "alert" }))
      .append(...named(message));
  }
}

/** One at a time, so that the line keeps room for play. */
function addAll(files) {
  const kind = byId("sound-kind").value;
  for (const old of all("#sound-upload .refused")) old.remove();
  for (const file of files) queue = queue.then(() => add(file, kind));
}

on("change", "#sound-file", (input) => {
  addAll([...input.files]);
  input.value = "";
});

function takeFiles(panel, event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  panel.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") addAll([...event.dataTransfer.files]);
}
for (const type of ["dragover", "dragleave", "drop"]) on(type, ".panel.sound", takeFiles);

// Each frame from the server puts a control back to its default, which must not happen to a slider under a finger.
on("input", ".panel.sound [type=range]", (slider) => (slider.defaultValue = slider.value));
