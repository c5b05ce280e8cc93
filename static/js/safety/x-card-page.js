// The X-Card away from the table. This page has no socket, so the tap goes by request, again and again until it lands.
const RETRY_MS = 1000;
const [button, outcome] = ["x-card", "tapped"].map((id) => document.getElementById(id));

async function tap(id) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ id, type: "x_card" }) };
  const response = await fetch(button.dataset.commands, request).catch(() => null);
  if (response?.ok) outcome.textContent = "The table is paused.";
  else if (response?.status < 500) outcome.textContent = (await response.json()).detail;
  else {
    outcome.textContent = "Still trying to reach the table…";
    setTimeout(tap, RETRY_MS, id);
  }
}

button.addEventListener("click", () => tap(crypto.getRandomValues(new Uint32Array(4)).join("-")));
