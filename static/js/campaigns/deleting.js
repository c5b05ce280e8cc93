// Deleting a campaign, from its table or from the host's page.
import { _ } from "../core/i18n.js";

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.delete) return;
  event.preventDefault();
  const [problem, button] = [form.querySelector(".problem"), form.querySelector("button")];
  button.disabled = problem.hidden = true;
  // The table page reloads when its socket closes, which happens before the answer comes. So the address changes first.
  const here = location.href;
  history.replaceState(null, "", form.dataset.then);
  try {
    const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    const response = await fetch(`${form.dataset.delete}?${query}`, { method: "DELETE" });
    if (response.ok) return location.reload();
    problem.textContent = (await response.json()).detail;
  } catch {
    problem.textContent = _("The server did not answer. Reload the page to see whether the campaign is still there.");
  }
  history.replaceState(null, "", here);
  button.disabled = problem.hidden = false;
});
