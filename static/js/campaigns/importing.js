// Importing a campaign: uploads the export, shows the server's progress, and then opens the GM's seat.
import { _ } from "../core/i18n.js";
import { newUploadId, upload } from "../core/lazy/upload.js";

const form = document.getElementById("import");
const { root, maxBytes } = form.dataset;
const [input, status, problem] = ["input", "[role=status]", ".problem"].map((part) => form.querySelector(part));

function importFile(file) {
  const [ticket, body] = [newUploadId(), new FormData()];
  body.set("file", file);
  const poll = async () => (await (await fetch(`${root}/api/imports/${ticket}`)).json()).done;
  return upload(`${root}/api/campaigns/import?ticket=${ticket}`, body, {
    place: form,
    maxBytes: Number(maxBytes),
    poll,
  });
}

function resetForm() {
  input.disabled = false;
  input.value = "";
  status.hidden = true;
}

input.addEventListener("change", async () => {
  const [file] = input.files;
  if (!file) return;
  input.disabled = problem.hidden = true;
  const answer = await importFile(file).catch(({ message }) => {
    Object.assign(problem, { hidden: false, textContent: message });
  });
  if (answer) {
    Object.assign(status, { hidden: false, textContent: _("Opening the table…") });
    Object.assign(form, { method: "post", action: `${root}/seat/${answer.token}` }).submit();
  } else {
    resetForm();
    input.focus();
  }
});

// The Back button restores the page as it was left, in the middle of the import.
addEventListener("pageshow", ({ persisted }) => persisted && resetForm());
