// What the map says to the server: commands, which are stored, and signals, which are only passed on.
import { tell } from "../connection.js";
import { complain, send } from "../outbox.js";
import { toast } from "../toasts.js";
import { scene } from "./records.js";

const GAP_MS = 45;
const REPEAT_MS = 1500;

/** Where pictures come from. A display has no cookie, and goes by its own address. */
export const pictures = document.body.matches(".display") ? location.pathname : document.body.dataset.api;

/** Send a command about the open scene. The promise gives the answer, or null once a refusal has been shown. */
export function act(type, fields) {
  return new Promise((resolve) => {
    send({ type, scene: scene?.id, ...fields }, (reply) => {
      complain(reply);
      resolve("refused" in reply ? null : reply);
    });
  });
}

/** Undo can cover the map again, but cannot take back what the players have seen. */
export function askToUncover(near, type, fields) {
  const about = { scene: scene.id, ...fields };
  const actions = { "Show it all": () => act(type, about), Cancel() {} };
  toast("The players have this scene on their screens. Show them the whole map?", { key: "question", kind: "note", near, actions });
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
