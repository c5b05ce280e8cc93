// The picture library: adding to it, and using the picture that is picked.
import { submit } from "../core/commands.js";
import { newId, postJson } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import { byId, on, toast } from "../core/page.js";
import { showPanel } from "../core/screen.js";
import { openScene } from "../maps/open-scene.js";
import { addToLibrary } from "./adding.js";

const picked = () => document.querySelector("#library-pictures :checked");

async function addAll(files) {
  for (const file of files) await addToLibrary(file);
}

on("change", "#library-file", (input) => {
  addAll([...input.files]);
  input.value = "";
});
// Captured, since the rest of the panel makes a scene of a dropped file.
for (const type of ["dragover", "drop"]) {
  const handle = (_fold, event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.remove("file-over");
    if (type === "drop") addAll([...event.dataTransfer.files]);
  };
  on(type, "#library-fold[open]", handle, { capture: true });
}

on("change", "#library-pictures input", (radio) => (byId("library-name").value = radio.labels[0].textContent.trim()));

async function place(button) {
  if (byId("map").hidden) return toast(_("Open a map first, from the list of scenes."), { near: button });
  const picture = picked().value;
  const { placePicture } = await import("../props/placing.js");
  if (await placePicture(button.value, picture, { hidden: byId("library-hidden").checked })) showPanel("map");
}

async function makeScene(button) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  const url = `${document.body.dataset.api}/pictures/${picked().value}/scene`;
  const answer = await postJson(url, { id: newId(), kind: button.value })
    .then((response) => response.json())
    .catch(() => ({ detail: _("The server is not answering.") }));
  button.ariaBusy = null;
  if (answer.detail) toast(answer.detail, { near: button });
  else openScene(answer.id, button.value === "map" && !answer.aligned ? "grid" : undefined);
}

const sendAbout = (element, command, done) => submit(element, { ...command, picture: picked().value }, { done });

on("click", "[data-library-place]", (button, { detail }) => detail < 2 && place(button));
on("click", "[data-library-scene]", makeScene);
on("click", "#library-remove", (button) =>
  sendAbout(button, { type: "remove_picture" }, () => document.querySelector("#library-fold > summary").focus()),
);
on("submit", "#library-rename", (form) =>
  sendAbout(form, { type: "rename_picture", name: byId("library-name").value }),
);
on("submit", "#library-portrait", (form) => {
  const { value: character, text: name } = form.elements.character.selectedOptions[0];
  const done = () => toast(_("It is now the portrait of {name}.", { name }), { kind: "note" });
  sendAbout(form, { type: "use_as_portrait", character }, done);
});
