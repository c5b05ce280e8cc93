// Deleting a campaign, from its table or from the host's page.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.delete) return;
  event.preventDefault();
  const [problem, button] = [form.querySelector(".problem"), form.querySelector("button")];
  button.disabled = problem.hidden = true;
  // A table reloads when its socket is closed, which comes before the answer.
  const here = location.href;
  history.replaceState(null, "", form.dataset.then);
  try {
    const response = await fetch(`${form.dataset.delete}?${new URLSearchParams(new FormData(form))}`, { method: "DELETE" });
    if (response.ok) return location.reload();
    problem.textContent = (await response.json()).detail;
  } catch {
    problem.textContent = "The server did not answer. Reload the page to see whether the campaign is still there.";
  }
  history.replaceState(null, "", here);
  button.disabled = problem.hidden = false;
});
