// Commands wait here until the server has answered them, through drops and reloads.
// Each keeps its id, so sending one again never acts twice.
import { kept } from "./page.js";
import { toast } from "./toasts.js";

// The server keeps receipts for a week. Past that, a resend could act a second time.
const KEPT_MS = 6 * 24 * 3600 * 1000;
const RETRY_MS = 1000;
// A larger frame would close the socket, and be resent for ever.
const MAX_BYTES = Number(document.body.dataset.maxBytes);

const saved = (kept.get("outbox") ?? []).filter((item) => Date.now() - item.at < KEPT_MS);
const waiting = new Map(saved.map((item) => [item.command.id, item]));
let transmit = null;
let retrying = null;

function changed() {
  kept.set("outbox", [...waiting.values()]);
  document.dispatchEvent(new Event("outbox"));
}

// Not randomUUID, which plain HTTP lacks.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const isTap = (item) => item.command.type === "x_card";

/** Send a command. `then` gets the server's reply, with `ack` or with `refused`, `status` and `detail`. */
export function send(fields, then = complain) {
  // With `confirm` false, the server asks before a command does what cannot be taken back.
  const command = { ...(!ANONYMOUS.includes(fields.type) && { confirm: false }), ...fields, id: newId() };
  if (new Blob([JSON.stringify(command)]).size > MAX_BYTES) {
    return then({ refused: command.id, detail: `That is too long to send: the limit is ${MAX_BYTES} bytes.` });
  }
  // What the database missed goes first, so that messages keep their order.
  if (unsent().some((item) => item.stuck) && fields.type !== "x_card") resend();
  waiting.set(command.id, { command, then, at: Date.now() });
  transmit?.(command);
  changed();
}

export function complain(reply) {
  if ("refused" in reply) toast(reply.detail);
}

export function answered(reply) {
  const id = reply.ack ?? reply.refused ?? reply.retry;
  const item = waiting.get(id);
  if (!item) return reply.refused === null && complain(reply);
  if (reply.retry || reply.status === 429) {
    item.stuck = "retry" in reply;
    item.due = true;
    retrying ??= setTimeout(resend, RETRY_MS);
  } else {
    waiting.delete(id);
    (item.then ?? complain)(reply);
  }
  changed();
}

function resend() {
  clearTimeout(retrying);
  retrying = null;
  for (const item of waiting.values()) {
    if (item.due) transmit?.(item.command);
    item.due = false;
  }
}

/** Use this function to send from now on, or with null, hold everything. */
export function sendThrough(through) {
  transmit = through;
  for (const { command } of waiting.values()) transmit?.(command);
}

export const taps = () => [...waiting.values()].filter(isTap).map((item) => item.command);

// What is anonymous is never counted: screens get shared, and its sender's must look like the rest.
const ANONYMOUS = ["x_card", "pause_note", "add_boundary", "start_check_in", "answer_check_in", "add_star"];
export const unsent = () => [...waiting.values()].filter((item) => !ANONYMOUS.includes(item.command.type));
