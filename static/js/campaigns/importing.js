// Importing a campaign: uploads the export, shows the server's progress, and then opens the GM's seat.
import { _ } from "../core/i18n.js";
import { upload } from "../core/lazy/upload.js";

const POLL_MS = 500;
const form = document.getElementById("import");
const { root, maxBytes } = form.dataset;
const [input, status, progress, problem] = ["input", "[role=status]", "progress", ".problem"].map((part) =>
  form.querySelector(part),
);

async function pollProgress(ticket) {
  while (input.disabled) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    // The bar has a value for as long as the file is on its way.
    if (status.dataset.sending && progress.hasAttribute("value")) continue;
    delete status.dataset.sending;
    const answer = await fetch(`${root}/api/imports/${ticket}`)
      .then((response) => response.json())
      .catch(() => ({}));
    if (!input.disabled || progress.hidden) return;
    if (answer.done) progress.value = answer.done;
    const text = progress.hasAttribute("value") ? _("Unpacking the campaign…") : _("Checking the file…");
    if (status.textContent !== text) status.textContent = text;
  }
}

async function importFile(file) {
  if (file.size > Number(maxBytes)) {
    const limit = Number(maxBytes).toLocaleString("en");
    throw new Error(_("That file is too large. An import can have at most {limit} bytes.", { limit }));
  }
  const ticket = crypto.getRandomValues(new BigUint64Array(2)).join("");
  const body = new FormData();
  body.append("file", file);
  status.textContent = _("Sending {file}…", { file: file.name });
  status.dataset.sending = "yes";
  pollProgress(ticket);
  const { token } = await upload(`${root}/api/campaigns/import?ticket=${ticket}`, body, progress);
  status.textContent = _("Opening the table…");
  Object.assign(form, { method: "post", action: `${root}/seat/${token}` }).submit();
}

function resetForm() {
  input.disabled = false;
  input.value = "";
  status.parentElement.hidden = true;
}

input.addEventListener("change", async () => {
  const [file] = input.files;
  if (!file) return;
  input.disabled = problem.hidden = true;
  status.parentElement.hidden = false;
  try {
    await importFile(file);
  } catch (error) {
    resetForm();
    Object.assign(problem, { hidden: false, textContent: error.message });
    input.focus();
  }
});

// The Back button restores the page as it was left, in the middle of the import.
addEventListener("pageshow", ({ persisted }) => persisted && resetForm());
