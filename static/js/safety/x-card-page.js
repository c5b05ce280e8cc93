// The X-Card on a page without a socket. The tap is posted, and retried until the server has it.
import { _ } from "../core/i18n.js";

const RETRY_MS = 1000;
const [button, outcome] = ["x-card", "tapped"].map((id) => document.getElementById(id));

async function tap(id) {
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ id, type: "x_card" }),
  };
  const response = await fetch(button.dataset.commands, request).catch(() => null);
  if (response?.ok) outcome.textContent = _("The table is paused.");
  else if (response && response.status < 500) outcome.textContent = (await response.json()).detail;
  else {
    outcome.textContent = _("Still trying to reach the table…");
    setTimeout(tap, RETRY_MS, id);
  }
}

button.addEventListener("click", () => tap(crypto.getRandomValues(new Uint32Array(4)).join("-")));
