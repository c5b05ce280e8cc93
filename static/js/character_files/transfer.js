// Importing a character or a roster, and copying a character, which is an export and an import.
import { on } from "../page.js";
import { upload } from "../upload.js";

const { api } = document.body.dataset;
const statusOf = (form) => form.querySelector('[role="status"]');
const say = (form, textContent, className = "") => statusOf(form).replaceChildren(element("p", { textContent, className }));

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** The answer, or null once the refusal has been shown. The id lasts until one comes, so that trying again adds nothing twice. */
async function send(form, url, file, refused) {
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
    refused?.(error.answer);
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

/** Offer the encodings or the sheets in which the roster can be read. With no options, take the offer away. */
function offer(form, legend, name, options = [], picked = null) {
  const radios = options.map(({ value, text, hint = "" }) => {
    const words = element("span", {}, element("bdi", { textContent: text }), element("small", { className: "hint", textContent: hint }));
    return element("label", { className: "check" }, element("input", { type: "radio", name, value, checked: value === picked }), words);
  });
  const box = form.querySelector(".readings");
  box.replaceChildren(element("legend", { textContent: legend }), element("div", {}, ...radios));
  box.hidden = !options.length;
}

function offerFrom(form, { encodings, sheets = [], sheet } = {}) {
  if (encodings) offer(form, "Which of these reads right?", "encoding", encodings.map(({ encoding, label, sample }) => ({ value: encoding, text: sample, hint: `${label} (${encoding})` })));
  else if (sheets.length > 1) offer(form, "Which sheet? One is imported at a time.", "sheet", sheets.map((name) => ({ value: name, text: name })), sheet);
}

on("change", "[data-roster]", async (form, { target }) => {
  const [file] = form.elements.file.files;
  const button = form.querySelector("button");
  const isNew = target.type === "file";
  button.hidden = true;
  if (isNew) {
    offer(form);
    if (!file) return;
    // A copy, so that what is imported is what was previewed, even if the file is saved again meanwhile.
    form.roster = new Blob([await file.arrayBuffer()]);
  }
  const offerChoices = (answer) => isNew && offerFrom(form, answer ?? undefined);
  const answer = await send(form, `${api}/roster/preview?html=true`, form.roster, offerChoices);
  if (!answer) return;
  offerChoices(answer);
  statusOf(form).innerHTML = answer.html;
  button.textContent = `Import ${answer.characters.toLocaleString()} character${answer.characters === 1 ? "" : "s"}`;
  button.hidden = answer.errors.length > 0;
});

on("submit", "[data-roster]", async (form) => {
  const answer = await send(form, `${api}/roster`, form.roster);
  if (!answer) return;
  form.reset();
  offer(form);
  form.querySelector("button").hidden = true;
  say(form, `${answer.imported.toLocaleString()} added. Undo takes them all back.`);
});
