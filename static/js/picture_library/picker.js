// Uploading a picture for an item or a sound. It joins the library on the way.
import { submit } from "../core/commands.js";
import { listen, on } from "../core/page.js";
import { addToLibrary } from "./adding.js";

on("change", "[data-picture-for]", async (input) => {
  const [[file], thing] = [input.files, JSON.parse(input.dataset.pictureFor)];
  input.value = "";
  const picture = file && (await addToLibrary(file));
  if (picture) submit(input, { type: "use_as_picture", picture, ...thing });
});

listen("done:use_as_picture", ({ element }) => {
  const fold = element.closest("details");
  fold?.removeAttribute("open");
  fold?.querySelector("summary").focus();
});
