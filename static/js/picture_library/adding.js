// Sending a picture to the library.
import { _ } from "../core/i18n.js";
import { upload } from "../core/lazy/upload.js";
import { toast } from "../core/page.js";

/** Returns the picture's id, or null after a failure, which has been shown. */
export async function addToLibrary(file, name = "") {
  const body = new FormData();
  body.set("name", name);
  body.set("file", file);
  try {
    return (await upload(`${document.body.dataset.api}/pictures`, body))?.picture_id ?? null;
  } catch ({ message }) {
    toast(_("{name}: {text}", { name: file.name, text: message }));
    return null;
  }
}
