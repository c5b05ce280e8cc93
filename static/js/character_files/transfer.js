// Importing a character or a roster, and copying a character, which is an export and an import.
import { _, ngettext } from "../core/i18n.js";
import { newUploadId, upload } from "../core/lazy/upload.js";
import { byId, create, listen, on, onRender } from "../core/page.js";

const { api } = document.body.dataset;
const statusOf = (form) => form.querySelector('[role="status"]');
const showStatus = (form, textContent, className = "") =>
  statusOf(form).replaceChildren(build("p", { textContent, className }));

function build(name, properties, ...children) {
  const element = create(name, properties);
  element.append(...children);
  return element;
}

/** Returns the server's answer, or null after a refusal, which it shows, or a cancelled retry.
 * The form keeps its id until it is changed or answered, so submitting it again adds nothing twice. */
async function uploadForm(form, url, file, onRefusal) {
  const body = new FormData(form);
  body.set("file", file);
  form.uploadId ??= newUploadId();
  body.set("id", form.uploadId);
  const controls = [...form.elements];
  const focused = document.activeElement;
  for (const control of controls) control.disabled = true;
  statusOf(form).replaceChildren();
  try {
    const answer = await upload(url, body, { place: statusOf(form) });
    if (answer) form.uploadId = null;
    return answer;
  } catch (error) {
    showStatus(form, error.message, "problem");
    onRefusal?.(error.answer);
    return null;
  } finally {
    for (const control of controls) control.disabled = false;
    if (document.activeElement === document.body) focused.focus();
  }
}

/** Says which of an imported character's values the game has no field for. */
function showUnplaced(form, { unplaced }) {
  if (!unplaced) return;
  const textContent = _(
    "These values are kept but not shown, since the campaign’s game has no field for them: {values}.",
    {
      values: unplaced.join(", "),
    },
  );
  statusOf(form).append(build("p", { textContent, className: "problem" }));
}

on("change", ".transit", (form) => (form.uploadId = null));

on("submit", "[data-import]", async (form) => {
  const answer = await uploadForm(form, `${api}/characters/import`, form.elements.file.files[0]);
  if (!answer) return;
  form.reset();
  showStatus(form, _("{name} has arrived. Undo takes that back.", { name: answer.name }));
  showUnplaced(form, answer);
});

on("submit", "[data-copy-from]", async (form) => {
  const exported = await fetch(form.dataset.copyFrom)
    .then((response) => response.ok && response.blob())
    .catch(() => null);
  if (!exported) return showStatus(form, _("The character could not be fetched. Try again."), "problem");
  const file = new File([exported], "character.json");
  const { value, selectedOptions } = form.elements.to;
  const answer = await uploadForm(form, `${value}/characters/import`, file);
  if (!answer) return;
  showStatus(form, _("{name} was copied to {campaign}.", { name: answer.name, campaign: selectedOptions[0].text }));
  showUnplaced(form, answer);
});

// Choosing the same file again, once it has been corrected, must count as a change.
on("click", '[data-roster] [type="file"]', (input) => (input.value = ""));

/** Shows the encodings or worksheets to choose from. With no options, hides the choice. */
function showChoices(form, legend, name, options = [], picked = null) {
  const radios = options.map(({ value, text, hint = "" }) => {
    const caption = build(
      "span",
      {},
      build("bdi", { textContent: text }),
      build("small", { className: "hint", textContent: hint }),
    );
    return build(
      "label",
      { className: "check" },
      build("input", { type: "radio", name, value, checked: value === picked }),
      caption,
    );
  });
  const box = form.querySelector(".readings");
  box.replaceChildren(build("legend", { textContent: legend }), build("div", {}, ...radios));
  box.hidden = !options.length;
}

function showChoicesFrom(form, answer) {
  const { encodings, sheets = [], sheet } = answer ?? {};
  if (encodings) {
    const options = encodings.map(({ encoding, label, sample }) => ({
      value: encoding,
      text: sample,
      hint: `${label} (${encoding})`,
    }));
    showChoices(form, _("Which of these reads right?"), "encoding", options);
  } else if (sheets.length > 1) {
    const options = sheets.map((name) => ({ value: name, text: name }));
    showChoices(form, _("Which sheet? One is imported at a time."), "sheet", options, sheet);
  }
}

const editionOnPage = () => byId("tab-editor")?.dataset.edition;

async function preview(form, isNew = false) {
  const button = form.querySelector("button");
  button.hidden = true;
  form.previewedUnder = undefined;
  const edition = editionOnPage();
  const offerChoices = (answer) => isNew && showChoicesFrom(form, answer);
  const answer = await uploadForm(form, `${api}/roster/preview?html=true`, form.roster, offerChoices);
  if (!answer) return;
  offerChoices(answer);
  form.previewedUnder = edition;
  form.elements.edition.value = answer.edition;
  statusOf(form).innerHTML = answer.html;
  button.textContent = ngettext("Import {count} character", "Import {count} characters", answer.characters);
  button.hidden = answer.errors.length > 0;
}

async function previewUnderNewGame(form) {
  await preview(form);
  const textContent = _("The game has changed, so this is a new preview. Nothing has been imported yet.");
  statusOf(form).prepend(build("p", { textContent, className: "problem" }));
}

function followTheGame() {
  const form = document.querySelector("[data-roster]");
  const isStale = form?.previewedUnder && form.previewedUnder !== editionOnPage();
  if (isStale && form.offsetParent && !form.elements.file.disabled) previewUnderNewGame(form);
}
onRender(followTheGame);
listen("panel", followTheGame);

on("change", "[data-roster]", async (form, { target }) => {
  const [file] = form.elements.file.files;
  const isNew = target.type === "file";
  if (isNew) {
    form.querySelector("button").hidden = true;
    form.previewedUnder = undefined;
    showChoices(form);
    if (!file) return;
    // A copy, so that what is imported is what was previewed, even if the file is saved again meanwhile.
    form.roster = new File([await file.arrayBuffer()], file.name);
  }
  await preview(form, isNew);
});

on("submit", "[data-roster]", async (form) => {
  let isStale = false;
  const onRefusal = (refusal) => (isStale = refusal?.field === "edition");
  const answer = await uploadForm(form, `${api}/roster`, form.roster, onRefusal);
  if (isStale) return previewUnderNewGame(form);
  if (!answer) return;
  form.reset();
  form.previewedUnder = undefined;
  showChoices(form);
  form.querySelector("button").hidden = true;
  showStatus(
    form,
    ngettext("{count} added. Undo takes them all back.", "{count} added. Undo takes them all back.", answer.imported),
  );
});
