// What the editor fetches from the server.

export const address = (path) => `${document.body.dataset.page}/game/${path}`;

/** Resolves with the status, which is 0 if the server is out of reach, and the HTML. */
export async function fetchHtml(path) {
  try {
    const response = await fetch(address(path));
    return { status: response.status, html: response.ok ? await response.text() : null };
  } catch {
    return { status: 0, html: null };
  }
}

export const morph = (target, text) => htmx.swap({ text, target, sourceElement: target, swap: "innerMorph" });

/** Makes a function that runs `job` one call at a time. Calls that come meanwhile lead to one more run. */
export function oneAtATime(job) {
  let [running, again] = [false, false];
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await job();
      }
    } finally {
      running = false;
    }
  };
}
