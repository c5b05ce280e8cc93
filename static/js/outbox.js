// Commands wait here until the server has answered them, through drops, reloads and closed tabs.
// Each keeps its id, so sending one again never acts twice, even from two tabs.
import { byId, keptInBrowser, keptUnsigned } from "./page.js";
import { toast } from "./toasts.js";

// The server keeps receipts for a week. Past that, a resend could act a second time.
const KEPT_MS = 6 * 24 * 3600 * 1000;
const RETRY_MS = 1000;
// A larger frame would close the socket, and be resent for ever.
const MAX_BYTES = Number(document.body.dataset.maxBytes);
const ANONYMOUS = ["x_card", "pause_note", "add_boundary", "start_check_in", "answer_check_in", "add_star"];

const waiting = new Map();
let transmit = null;
let retrying = null;
let lastAt = 0;

export const isAnonymous = (command) => ANONYMOUS.includes(command.type);
// What is anonymous goes with its tab. Sent on a later visit, it would point at whoever had just arrived.
const storageFor = (command) => (isAnonymous(command) ? keptUnsigned : keptInBrowser);
// One key each, so that tabs never overwrite each other's.
const keyOf = (command) => `outbox:${command.id}`;
const inOrder = () => [...waiting.values()].sort((a, b) => a.at - b.at);
const changed = () => document.dispatchEvent(new Event("outbox"));
// Not randomUUID, which plain HTTP lacks.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Take on what an earlier page, or another tab, has not delivered. */
function adoptStored() {
  const stored = [keptInBrowser, keptUnsigned].flatMap((storage) => storage.startingWith("outbox:"));
  // What was adopted before may have been settled by its own tab since.
  for (const [id, item] of waiting) if (!item.then && !stored.some(({ command }) => command.id === id)) waiting.delete(id);
  for (const item of stored) if (!waiting.has(item.command.id)) waiting.set(item.command.id, item);
}
adoptStored();

/** Send a command. `then` gets the server's reply, with `ack` or with `refused`, `status` and `detail`. */
export function send(fields, then = complain) {
  // With `confirm` false, the server asks before a command does what cannot be taken back.
  const command = { ...(!isAnonymous(fields) && { confirm: false }), ...fields, id: newId() };
  if (new Blob([JSON.stringify(command)]).size > MAX_BYTES) {
    return settle({ command, then }, { refused: command.id, detail: `That is too long to send: the limit is ${MAX_BYTES} bytes.` });
  }
  enqueue(command, then);
}

/** Send a command that has its id. Another tab may have delivered it since it was refused here. */
export function enqueue(command, then = complain) {
  // What the database missed goes first, so that messages keep their order.
  if (unsent().some((item) => item.stuck) && command.type !== "x_card") resend();
  const at = (lastAt = Math.max(Date.now(), lastAt + 1));
  waiting.set(command.id, { command, then, at, madeInPause: Boolean(byId("paused")) });
  transmit?.(command);
  storageFor(command).set(keyOf(command), { command, at });
  changed();
}

export function complain(reply) {
  if ("refused" in reply) toast(reply.detail);
}

export function answered(reply) {
  const item = waiting.get(reply.ack ?? reply.refused ?? reply.retry);
  if (!item) return reply.refused === null && complain(reply);
  if (reply.retry || reply.status === 429) {
    item.stuck = "retry" in reply;
    item.due = true;
    retrying ??= setTimeout(resend, RETRY_MS);
  } else settle(item, reply);
  changed();
}

/** An adopted command has no `then`. */
function settle({ command, then, madeInPause }, reply) {
  waiting.delete(command.id);
  storageFor(command).remove(keyOf(command));
  then?.(reply);
  if ("refused" in reply) document.dispatchEvent(new CustomEvent("outbox:refused", { detail: { command, reply, madeInPause, adopted: !then } }));
}

function resend() {
  clearTimeout(retrying);
  retrying = null;
  for (const item of inOrder()) {
    if (item.due) transmit?.(item.command);
    item.due = false;
  }
}

/** Use this function to send from now on, or with null, hold everything. */
export function sendThrough(through) {
  transmit = through;
  if (!transmit) return;
  adoptStored();
  for (const item of inOrder()) {
    if (Date.now() - item.at < KEPT_MS) transmit(item.command);
    else settle(item, { refused: item.command.id, detail: `This has waited since ${new Date(item.at).toLocaleDateString()}, and may never have been sent.` });
  }
}

const commands = () => [...waiting.values()].map((item) => item.command);
export const taps = () => commands().filter(({ type }) => type === "x_card");

// What is anonymous is never counted: screens get shared, and its sender's must look like the rest.
export const unsent = () => [...waiting.values()].filter((item) => !isAnonymous(item.command));

addEventListener("beforeunload", (event) => commands().some(isAnonymous) && event.preventDefault());
