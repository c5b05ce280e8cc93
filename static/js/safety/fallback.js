// Works the buttons of the notice for old browsers, and so uses no new syntax.
{
  const OUTCOME_MS = 8000;
  const notice = document.getElementById("fallback");
  const [form, outcome, anyway] = ["form", "output", ".anyway"].map((part) => notice.querySelector(part));
  anyway.hidden = notice.classList.contains("failed");
  anyway.onclick = () => notice.remove();

  const showOutcome = (response) => {
    outcome.textContent = outcome.dataset[response.ok ? "paused" : "failed"];
    // The notice is not told when play resumes.
    if (response.ok) setTimeout(() => (outcome.textContent = ""), OUTCOME_MS);
  };

  // Posting the form would reload the page. If that were slow, the others would see who had tapped go away.
  const tap = (event) => {
    event.preventDefault();
    outcome.textContent = "";
    fetch(form.getAttribute("action"), { method: "POST", credentials: "same-origin" }).then(showOutcome, showOutcome);
  };
  if (form && "fetch" in window) form.onsubmit = tap;
}
