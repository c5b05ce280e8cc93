// What a laid-out page does, in the journal or as a handout: it follows the server, rolls, and links to other pages.
import { send } from "../outbox.js";
import { kept, on } from "../page.js";
import { go } from "../screen.js";
import { toast } from "../toasts.js";

const RETRY_MS = 2000;
export const { api } = document.body.dataset;

/** Makes a function that fetches what `address()` names and hands it to `use`, with null for what is not there.
 * One request is under way at a time, only the newest answer is used, and one that fails is tried again. */
export function follower(address, use) {
  let busy = false;
  let stale = false;
  return async function follow() {
    stale = true;
    if (busy) return;
    busy = true;
    while (stale) {
      stale = false;
      const asked = address();
      if (!asked) break;
      const text = await read(asked);
      if (text === undefined) {
        stale = true;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      } else if (asked === address()) {
        await use(text);
      }
    }
    busy = false;
  };
}

async function read(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(30000) });
    if (response.status < 500) return response.ok ? await response.text() : null;
  } catch {
    // The line is down, which the header says.
  }
}

/** Morphed, so that the reader keeps their place, and pictures do not load again. */
export const morph = (target, text) => htmx.swap({ text, target, sourceElement: target, swap: "innerMorph" });

/** Whatever lies over the table gives way when the keyboard moves to something under it. */
export function onTabAway(cover, giveWay) {
  on("keyup", "#play", (_, { key, target }) => key === "Tab" && !target.closest(cover) && giveWay());
}

export function openPage(page, editing = false) {
  kept.set("page", { page, editing });
  if (page) go("journal");
  document.dispatchEvent(new CustomEvent("page", { detail: { page, editing } }));
}

if (!document.body.matches(".display")) {
  on("click", ".prose [data-roll]", (button, event) => {
    const visibility = button.closest("article")?.querySelector(".page-rolls").value ?? "public";
    if (event.detail > 1) return;
    send({ type: "roll", expression: button.dataset.roll, visibility }, (reply) => {
      const told = reply.detail ?? ("total" in reply && `${button.dataset.roll}: ${reply.total}`);
      if (told) toast(told, { key: "page-roll", near: button, kind: reply.detail ? "problem" : "note" });
    });
  });

  on("click", ".prose [data-title]", async (button) => {
    const { title } = button.dataset;
    const found = await read(`${api}/pages?${new URLSearchParams({ title })}`);
    const page = JSON.parse(found ?? "{}").pages?.[0];
    if (page) openPage(page.id);
    else toast(found === undefined ? "The server is not answering." : `You have no page called “${title}”.`, { near: button });
  });
}
