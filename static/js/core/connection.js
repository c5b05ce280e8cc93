// The outbox and the socket. A command stays in the outbox until the server answers it, through drops, reloads and
// closed tabs. It keeps its id, so sending it again never acts twice, even from two tabs.
// htmx opens the socket. This module adds retries, a heartbeat, replies and a visible state.
import { _, dateLang, ngettext } from "./i18n.js";
import { anonymousStorage, byId, emit, isDisplay, listen, seatStorage, setText, toast } from "./page.js";

// The server keeps receipts for a week. After that, a resend could act twice.
export const RECEIPT_MS = 6 * 24 * 3600 * 1000;
const RETRY_MS = 1000;
const HEARTBEAT_MS = 5000;
const TIMEOUT_MS = 4000;
// Long enough for a large table on a slow line.
const CONNECT_MS = 20000;
const X_CARD_MS = 1000;
const FINAL_CODES = 4400;
const { api, maxBytes, probe: probeUrl } = document.body.dataset;

/** By command type, filled in by the features. @type {Record<string, CommandTraits>} */
export const traits = {};
const outbox = new Map();
let isOpen = false;
let retryTimer = null;
let lastAt = 0;

export const isAnonymous = (command) => traits[command.type]?.anonymous;
// An anonymous command ends with its tab. Sent on a later visit, it would point at whoever had just arrived.
const storageFor = (command) => (isAnonymous(command) ? anonymousStorage : seatStorage);
// One key each, so that tabs never overwrite each other's commands.
const keyOf = (command) => `outbox:${command.id}`;
const queued = () => [...outbox.values()].sort((a, b) => a.at - b.at);
const xCards = () => queued().filter(({ command }) => command.type === "x_card");
// Anonymous commands are never counted: screens get shared, and the sender's must look like the rest.
const counted = () => queued().filter(({ command }) => !isAnonymous(command));
// Not randomUUID, which plain HTTP lacks.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Adopts what an earlier page or another tab has not delivered. An adopted command has no `onReply`. */
function adoptStored() {
  if (isDisplay) return;
  const stored = [seatStorage, anonymousStorage].flatMap((storage) => storage.startingWith("outbox:"));
  // Its own tab may have delivered a command since it was adopted.
  for (const [id, item] of outbox) {
    if (!item.onReply && !stored.some(({ command }) => command.id === id)) outbox.delete(id);
  }
  for (const item of stored) if (!outbox.has(item.command.id)) outbox.set(item.command.id, item);
}

/** @type {Send} */
export function send(fields, onReply = showRefusal) {
  // With `confirm` false, the server asks before a command does what cannot be taken back.
  const command = { ...(!isAnonymous(fields) && { confirm: false }), ...fields, id: newId() };
  // A larger frame would close the socket, and be resent for ever.
  if (new Blob([JSON.stringify(command)]).size <= Number(maxBytes)) return enqueue(command, onReply);
  const detail = _("That is too long to send: the limit is {limit} bytes.", { limit: maxBytes });
  settle({ command, onReply }, { refused: command.id, detail });
}

/** Sends a command that has its id already. @type {Send} */
export function enqueue(command, onReply = showRefusal) {
  // Commands that the database missed go first, so that messages keep their order.
  if (counted().some((item) => item.stuck) && command.type !== "x_card") retry();
  lastAt = Math.max(Date.now(), lastAt + 1);
  outbox.set(command.id, { command, onReply, at: lastAt, madeInPause: Boolean(byId("paused")) });
  if (isOpen) sendFrame(command);
  storageFor(command).set(keyOf(command), { command, at: lastAt });
  outboxChanged();
}

export function showRefusal(reply) {
  if ("refused" in reply) toast(reply.detail);
}

function receiveReply(reply) {
  const item = outbox.get(reply.ack ?? reply.refused ?? reply.retry);
  if (!item) return reply.refused === null && showRefusal(reply);
  if (reply.retry || reply.status === 429) {
    item.stuck = "retry" in reply;
    item.due = true;
    retryTimer ??= setTimeout(retry, RETRY_MS);
  } else settle(item, reply);
  outboxChanged();
}

function settle(item, reply) {
  const { command, onReply, madeInPause } = item;
  outbox.delete(command.id);
  storageFor(command).remove(keyOf(command));
  onReply?.(reply);
  if ("refused" in reply) emit("outbox:refused", { command, reply, madeInPause, adopted: !onReply });
}

function retry() {
  clearTimeout(retryTimer);
  retryTimer = null;
  for (const item of queued()) {
    if (item.due && isOpen) sendFrame(item.command);
    item.due = false;
  }
}

function sendOutbox() {
  adoptStored();
  for (const item of queued()) {
    const date = new Date(item.at).toLocaleDateString(dateLang);
    const detail = _("This has waited since {date}, and may never have been sent.", { date });
    if (Date.now() - item.at < RECEIPT_MS) sendFrame(item.command);
    else settle(item, { refused: item.command.id, detail });
  }
}

function outboxChanged() {
  setState(state);
  if (!xCards().length) return;
  if (state !== "live") return postXCards();
  // A line can be dead long before the heartbeat shows it.
  const before = framesReceived;
  setTimeout(() => framesReceived === before && !byId("paused") && postXCards(), X_CARD_MS);
}

export const postJson = (url, value, signal) =>
  fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(value), signal });

// The X-Card does not wait for the socket.
async function postXCard({ command }) {
  const response = await postJson(`${api}/commands`, command).catch(() => null);
  if (response?.ok) receiveReply({ ack: command.id });
}
const postXCards = () => xCards().forEach(postXCard);

addEventListener("beforeunload", (event) => counted().length < outbox.size && event.preventDefault());

let connection = null;
let state = "connecting";
let failures = 0;
let databaseDown = false;
let framesReceived = 0;
let watchdog = null;
let heartbeatTimer = null;
let attempts = 0;

/** Sends a frame now or never, without the outbox. */
export function sendFrame(frame) {
  if (connection?.socket?.readyState === WebSocket.OPEN) connection.socket.send(JSON.stringify(frame));
}

/** Changes the address that the next socket will open. */
function setParameter(name, value) {
  const url = new URL(connection.url);
  url.searchParams.set(name, value);
  connection.url = url.href;
}

/** The server does not resend a sheet whose fingerprint matches. */
const setSheetFingerprint = () => setParameter("held", document.querySelector("[data-held]")?.dataset.held ?? "");

export function subscribeToSheet(character) {
  setParameter("sheet", character);
  sendFrame({ type: "open_sheet", character: character || null });
}

function setState(next) {
  state = next;
  const stuck = state === "live" && (databaseDown || counted().some((item) => item.stuck));
  const text = {
    connecting: _("Connecting…"),
    live: stuck ? _("The server cannot save right now") : _("Connected"),
    offline: databaseDown ? _("The server’s database is down, reconnecting…") : _("Offline, reconnecting…"),
    blocked: _("Offline: something between you and the server blocks websockets"),
  }[state];
  const count = state === "live" && !stuck ? 0 : counted().length;
  const waiting = ngettext("{count} waiting to send", "{count} waiting to send", count);
  document.body.dataset.connection = stuck ? "stuck" : state;
  setText(byId("connection"), count ? `${text} · ${waiting}` : text);
}

function heartbeat() {
  if (state !== "live") return;
  sendFrame({ type: "ping" });
  watchdog ??= setTimeout(closeSocket, TIMEOUT_MS);
}

function resetTimers() {
  clearTimeout(watchdog);
  watchdog = null;
  clearTimeout(heartbeatTimer);
  heartbeatTimer = setTimeout(heartbeat, HEARTBEAT_MS);
}

// A dead line can take minutes to close by itself, so htmx is told at once that it has.
const closeSocket = () => connection.socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
const openSocket = () => htmx.trigger(byId("socket"), "connect");

function reconnectLater() {
  postXCards();
  setTimeout(reconnect, Math.min(250 * 2 ** attempts++, 2500) * (0.5 + Math.random()));
}

// HTTP goes first: a browser is not told why a socket failed, and Firefox delays the next by up to a minute.
async function reconnect() {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(probeUrl, { signal }).catch(() => null);
  if (response?.status === 401) location.reload();
  // A proxy's error page is not JSON.
  const answered = response?.ok || response?.headers.get("content-type") === "application/json";
  failures = response?.ok ? failures + 1 : 0;
  databaseDown = answered && response.status === 503;
  setState(failures > 3 ? "blocked" : "offline");
  // A server that is waiting for its database can still send a pause.
  if (answered || signal.aborted) openSocket();
  else reconnectLater();
}

listen("htmx:ws:before:connection", (detail) => {
  if (connection) detail.connection.url = connection.url;
  connection = detail.connection;
  setSheetFingerprint();
  resetTimers();
  watchdog = setTimeout(closeSocket, CONNECT_MS);
});

listen("htmx:ws:after:connection", () => {
  databaseDown = false;
  isOpen = true;
  sendOutbox();
  emit("connected");
  // The open sheet may have changed since this attempt began.
  setSheetFingerprint();
  if (connection.socket.url !== connection.url) subscribeToSheet(new URL(connection.url).searchParams.get("sheet"));
  // The page may now change from how it was served, so a later socket must send it whole.
  setParameter("served", "");
});

listen("htmx:ws:before:message:incoming", ({ message, waitUntil }) => {
  resetTimers();
  framesReceived += 1;
  waitUntil(receiveFrame(message));
});

/** A large frame comes gzipped. htmx swaps in whatever HTML is left in the message. */
async function receiveFrame(message) {
  if (message.data instanceof Blob) {
    message.data = await new Response(message.data.stream().pipeThrough(new DecompressionStream("gzip"))).text();
  }
  if (!message.data.startsWith("{")) return;
  const frame = JSON.parse(message.data);
  if (frame.map) emit("map", frame.map);
  else if (frame.database) {
    databaseDown = frame.database === "down";
    setState(state);
  } else receiveReply(frame);
}

listen("htmx:ws:after:message:incoming", ({ connection: { socket }, message }) => {
  if (state === "live" || socket.readyState !== WebSocket.OPEN || message.data.startsWith("{")) return;
  failures = attempts = 0;
  setState("live");
});

listen("htmx:ws:close", ({ code }) => {
  if (code > FINAL_CODES) return location.reload();
  isOpen = false;
  if (state !== "blocked") setState("offline");
  reconnectLater();
});

document.addEventListener("visibilitychange", heartbeat);
addEventListener("online", heartbeat);
addEventListener("offline", heartbeat);

adoptStored();
htmx.process(byId("socket"));
openSocket();
