// What the map says to the server: commands, which are stored, and signals, which are only passed on.

import { send, sendFrame } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import { dismiss, emit, isDisplay, toast } from "../core/page.js";
import { scene, watch } from "./records.js";

const THROTTLE_MS = 45;
const REPEAT_MS = 1500;

/** The start of every picture's URL. A display has no cookie, and uses its own address. */
export const picturesUrl = isDisplay ? location.pathname : document.body.dataset.api;

let openQuestion = null;

function cancelQuestion() {
  dismiss("uncover");
  openQuestion?.resolve(false);
}

/** Asks before a GM uncovers most of the shown map. Another question, or another scene, counts as no. */
function askToUncover(question, near) {
  cancelQuestion();
  emit("map:asking");
  return new Promise((resolve) => {
    openQuestion = { scene: scene?.id, resolve };
    toast(question, {
      key: "uncover",
      kind: "note",
      near,
      actions: [
        [_("Show it all"), () => resolve(true)],
        [_("Cancel"), cancelQuestion],
      ],
    });
  });
}

watch("scene", () => scene?.id !== openQuestion?.scene && cancelQuestion());

/** Sends a command about the open scene, and returns the reply.
 * A refusal is shown `near` that control, and gives null. */
export async function sendCommand(type, fields, near) {
  const command = { type, scene: scene?.id, ...fields };
  const reply = await new Promise((resolve) => send(command, resolve));
  if (reply.remedy === "confirm") {
    return (await askToUncover(reply.detail, near)) ? sendCommand(type, { ...command, confirm: true }) : null;
  }
  if (!("refused" in reply)) return reply;
  toast(reply.detail, { near });
  return null;
}

/** A throttled signal that follows a pointer.
 * It repeats while the pointer rests, or other screens would time it out. */
export function signalStream(type) {
  const header = { type, scene: scene.id };
  let [latest, timer, sentAt] = [null, null, -Infinity];
  const flush = () => {
    sentAt = performance.now();
    sendFrame({ ...header, ...latest });
    timer = setTimeout(flush, REPEAT_MS);
  };
  const stop = () => clearTimeout(timer);
  return {
    stop,
    update(fields) {
      latest = fields;
      stop();
      const wait = sentAt + THROTTLE_MS - performance.now();
      if (wait > 0) timer = setTimeout(flush, wait);
      else flush();
    },
    end(fields) {
      stop();
      sendFrame({ ...header, ...fields });
    },
  };
}
