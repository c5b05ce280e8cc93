// Uploading a character's portrait.
import { upload } from "../core/lazy/upload.js";
import { toast } from "../core/page.js";

export function uploadPortrait(character, file) {
  const body = new FormData();
  body.set("file", file);
  // Its progress is in a toast, since the server can replace the sheet at any time.
  upload(`${document.body.dataset.api}/characters/${character}/portrait`, body).catch(({ message }) => toast(message));
}
