// Waits for the GM's answer to a request for a seat. The page answers 200 for as long as there is none.
const POLL_MS = 1000;

async function poll() {
  const response = await fetch(location.href, { redirect: "manual" }).catch(() => null);
  // A server that is restarting, or a tunnel that is busy, has not answered the request.
  if (!response || response.ok || response.status >= 429) setTimeout(poll, POLL_MS);
  else location.reload();
}
setTimeout(poll, POLL_MS);
