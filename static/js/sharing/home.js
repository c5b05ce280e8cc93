// Keeps the tunnel's state up to date on the host's page, which has no socket.
const POLL_MS = 1000;
const box = document.querySelector("[data-sharing]");
let shown = null;

async function refresh() {
  const response = document.hidden ? null : await fetch(box.dataset.sharing).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => shown) : shown;
  // Only on a change, so that text which is being selected stays so.
  if (html !== shown) box.innerHTML = shown = html;
  setTimeout(refresh, POLL_MS);
}
refresh();
