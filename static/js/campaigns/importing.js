// Sends an export, follows the server as it unpacks it, and takes the GM's seat.
import { upload } from "../upload.js";

const POLL_MILLISECONDS = 500;
const form = document.getElementById("import");
const { root, maxBytes } = form.dataset;
const [input, status, progress, problem] = ["input", "[role=status]", "progress", ".problem"].map((part) => form.querySelector(part));

async function follow(ticket) {
  while (input.disabled) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    // The bar has a value for as long as the file is on its way.
    if (status.dataset.sending && progress.hasAttribute("value")) continue;
    delete status.dataset.sending;
    const answer = await fetch(`${root}/api/imports/${ticket}`).then((response) => response.json(), () => ({}));
    if (!input.disabled || progress.hidden) return;
    if (answer.done) progress.value = answer.done;
    const words = progress.hasAttribute("value") ? "Unpacking the campaign…" : "Checking the file…";
    if (status.textContent !== words) status.textContent = words;
  }
}

async function bringIn(file) {
  if (file.size > maxBytes) throw new Error(`That file is too large. An import can have at most ${Number(maxBytes).toLocaleString("en")} bytes.`);
  const ticket = crypto.getRandomValues(new BigUint64Array(2)).join("");
  const body = new FormData();
  body.append("file", file);
  status.textContent = `Sending ${file.name}…`;
  status.dataset.sending = "yes";
  follow(ticket);
  const { token } = await upload(`${root}/api/campaigns/import?ticket=${ticket}`, body, progress);
  status.textContent = "Opening the table…";
  Object.assign(form, { method: "post", action: `${root}/seat/${token}` }).submit();
}

function rest() {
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
    await bringIn(file);
  } catch (error) {
    rest();
    Object.assign(problem, { hidden: false, textContent: error.message });
    input.focus();
  }
});

// Back from the table, the page is as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && rest());
