// Importing a game file.
import { _ } from "../core/i18n.js";
import { emit, on, toast } from "../core/page.js";

on("submit", "#game-import", async (form, event) => {
  event.preventDefault();
  const problem = form.querySelector(".problem");
  problem.hidden = true;
  try {
    const { upload } = await import("../core/lazy/upload.js");
    const options = { place: form, maxBytes: Number(form.dataset.maxBytes) };
    const answer = await upload(`${document.body.dataset.api}/game`, new FormData(/** @type {any} */ (form)), options);
    if (!answer) return;
    toast(_("The game is now {name}.", { name: answer.name }), { kind: "note" });
    emit("editor:replaced");
  } catch (error) {
    Object.assign(problem, { textContent: error.message, hidden: false });
  }
  // A browser will not send a file again that has been changed since it was picked.
  form.reset();
});
