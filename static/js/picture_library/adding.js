// Sending a picture to the library.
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
    toast(`${file.name}: ${message}`);
    return null;
  }
}
