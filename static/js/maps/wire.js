// What the map says to the server: commands, which are stored, and signals, which are only passed on.
import { tell } from "../connection.js";
import { send } from "../outbox.js";
import { toast } from "../toasts.js";
import { askToUncover } from "./question.js";
import { scene } from "./records.js";

const GAP_MS = 45;
const REPEAT_MS = 1500;

/** Where pictures come from. A display has no cookie, and goes by its own address. */
export const pictures = document.body.matches(".display") ? location.pathname : document.body.dataset.api;

/** Send a command about the open scene. The promise gives the answer, or null once a refusal has been shown.
 * A refusal or a question shows `near` that control. */
export async function act(type, fields, near) {
  const command = { type, scene: scene?.id, ...fields };
  const reply = await new Promise((resolve) => send(command, resolve));
  if (reply.remedy === "confirm") return (await askToUncover(reply.detail, near)) ? act(type, { ...command, confirm: true }) : null;
  if (!("refused" in reply)) return reply;
  toast(reply.detail, { near });
  return null;
}

/** A signal that follows a pointer: sent at a steady pace, and repeated while it rests, or screens would forget it. */
export function stream(type) {
  const about = { type, scene: scene.id };
  let [latest, timer, sent] = [null, null, -Infinity];
  const flush = () => {
    sent = performance.now();
    tell({ ...about, ...latest });
    timer = setTimeout(flush, REPEAT_MS);
  };
  const stop = () => clearTimeout(timer);
  return {
    stop,
    say(fields) {
      latest = fields;
      stop();
      const wait = sent + GAP_MS - performance.now();
      if (wait > 0) timer = setTimeout(flush, wait);
      else flush();
    },
    end(fields) {
      stop();
      tell({ ...about, ...fields });
    },
  };
}
