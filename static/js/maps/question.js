// The server's question before a GM's action uncovers most of the shown map.
import { dismiss, toast } from "../toasts.js";
import { scene, watch } from "./records.js";

let waiting = null;

function cancel() {
  dismiss("uncover");
  waiting?.resolve(false);
}

/** Resolves with whether to go ahead. Another question, or another scene, counts as no. */
export function askToUncover(question, near) {
  cancel();
  document.dispatchEvent(new Event("map:asking"));
  return new Promise((resolve) => {
    waiting = { scene: scene?.id, resolve };
    toast(question, { key: "uncover", kind: "note", near, actions: { "Show it all": () => resolve(true), Cancel: cancel } });
  });
}

watch("scene", () => scene?.id !== waiting?.scene && cancel());
