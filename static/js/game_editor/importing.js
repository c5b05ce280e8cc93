// Importing a game file.
import { _ } from "../core/i18n.js";
import { emit, on, toast } from "../core/page.js";

async function importGame(form, body) {
  const problem = form.querySelector(".problem");
  problem.hidden = true;
  try {
    const { upload } = await import("../core/lazy/upload.js");
    const options = { place: form, maxBytes: Number(form.dataset.maxBytes) };
    const answer = await upload(`${document.body.dataset.api}/game`, body, options);
    if (!answer) return;
    toast(_("The game is now {name}.", { name: answer.name }), { kind: "note" });
    emit("editor:replaced");
  } catch (error) {
    if (error.answer?.remedy === "confirm") ask(error.message, form, body);
    else Object.assign(problem, { textContent: error.message, hidden: false });
  }
  // A browser will not send a file again that has been changed since it was picked.
  form.reset();
}

function ask(question, form, body) {
  body.set("confirm", "true");
  const actions = /** @type {ToastAction[]} */ ([[_("Go ahead"), () => importGame(form, body)], [_("Cancel")]]);
  toast(question, { key: "question", near: form.querySelector(":scope > button"), actions });
}

on("submit", "#game-import", (form, event) => {
  event.preventDefault();
  importGame(form, new FormData(/** @type {any} */ (form)));
});
