// Pictures that are picked, pasted or dropped into the page being written.
import { send } from "../core/connection.js";
import { upload } from "../core/lazy/upload.js";
import { byId, on, toast } from "../core/page.js";
import { draftInEditor, insertText } from "./editor.js";
import { api } from "./rendered.js";

async function addPictures(files) {
  const draft = draftInEditor();
  for (const file of files) {
    const body = new FormData();
    body.append("file", file);
    try {
      const answer = await upload(`${api}/pages/${draft.page}/pictures`, body, { place: byId("page-upload") });
      if (!answer) continue;
      const { source, picture_keys } = answer;
      Object.assign(draft.pictureKeys, picture_keys);
      const text = `\n![${file.name.replace(/\.\w+$/, "").replace(/[[\]\\\n]/g, " ")}](${source})\n`;
      // Someone who moved on during a slow upload finds the picture at the top of the page.
      if (draftInEditor() === draft && byId("page-text").offsetParent && !byId("play").inert) insertText(text);
      else send({ type: "edit_page", page: draft.page, was: "", text: text.trimStart(), picture_keys });
    } catch (error) {
      toast(`${file.name}: ${error.message}`, { near: byId("pick-picture") });
    }
  }
}

on("click", "#pick-picture", () => byId("page-picture").click());
on("change", "#page-picture", (input) => {
  addPictures([...input.files]);
  input.value = "";
});

for (const type of ["paste", "drop"]) {
  on(type, "#page-text", (_box, event) => {
    const data = event.clipboardData ?? event.dataTransfer;
    // Word processors put a picture of the text on the clipboard, beside the text.
    if (
      !data.files.length ||
      (type === "paste" && data.types.includes("text/plain") && data.types.includes("text/html"))
    )
      return;
    event.preventDefault();
    event.stopImmediatePropagation();
    addPictures([...data.files]);
  });
}
