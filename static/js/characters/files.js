// Importing a character or a roster, and copying a character, which is an export and an import.
import { on } from "../page.js";
import { upload } from "../upload.js";

const { api } = document.body.dataset;
const statusOf = (form) => form.querySelector('[role="status"]');
const say = (form, textContent, className = "") => statusOf(form).replaceChildren(Object.assign(document.createElement("p"), { textContent, className }));

/** The answer, or null once the refusal has been shown. The id lasts until one comes, so that trying again adds nothing twice. */
async function send(form, url, file) {
  const body = new FormData(form);
  body.set("file", file);
  body.set("id", (form.attempt ??= crypto.getRandomValues(new Uint32Array(3)).join("-")));
  const controls = [...form.elements];
  const focused = document.activeElement;
  for (const control of controls) control.disabled = true;
  statusOf(form).replaceChildren();
  try {
    const answer = await upload(url, body, form.querySelector("progress"));
    form.attempt = null;
    return answer;
  } catch (error) {
    say(form, error.message, "problem");
    return null;
  } finally {
    for (const control of controls) control.disabled = false;
    if (document.activeElement === document.body) focused.focus();
  }
}

on("change", ".transit", (form) => (form.attempt = null));

on("submit", "[data-import]", async (form) => {
  const answer = await send(form, `${api}/characters/import`, form.elements.file.files[0]);
  if (!answer) return;
  form.reset();
  say(form, `${answer.name} has arrived. Undo takes that back.`);
});

on("submit", "[data-copy-from]", async (form) => {
  const exported = await fetch(form.dataset.copyFrom).catch(() => null);
  if (!exported?.ok) return say(form, "The character could not be fetched. Try again.", "problem");
  const { value, selectedOptions } = form.elements.to;
  const answer = await send(form, `${value}/characters/import`, await exported.blob());
  if (answer) say(form, `${answer.name} was copied to ${selectedOptions[0].text}.`);
});

// Choosing the same file again, once it has been corrected, must count as a change.
on("click", '[data-roster] [type="file"]', (input) => (input.value = ""));

on("change", "[data-roster]", async (form) => {
  const [file] = form.elements.file.files;
  const button = form.querySelector("button");
  button.hidden = true;
  if (!file) return;
  // A copy, so that what is imported is what was previewed, even if the file is saved again meanwhile.
  form.roster = new Blob([await file.arrayBuffer()]);
  const answer = await send(form, `${api}/roster/preview?html=true`, form.roster);
  if (!answer) return;
  statusOf(form).innerHTML = answer.html;
  button.textContent = `Import ${answer.characters.toLocaleString()} character${answer.characters === 1 ? "" : "s"}`;
  button.hidden = answer.errors.length > 0;
});

on("submit", "[data-roster]", async (form) => {
  const answer = await send(form, `${api}/roster`, form.roster);
  if (!answer) return;
  form.reset();
  form.querySelector("button").hidden = true;
  say(form, `${answer.imported.toLocaleString()} added. Undo takes them all back.`);
});
