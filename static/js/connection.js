// htmx's extension opens and reopens the socket. This adds what it lacks: a heartbeat, answers and a visible state.
import { answered, sendThrough, taps, unsent } from "./outbox.js";
import { byId } from "./page.js";

const SIGNED_OUT = 4401;
const BEAT_MS = 5000;
const PATIENCE_MS = 4000;
const TAP_MS = 1000;
const { api, probe: probeAddress } = document.body.dataset;

let connection = null;
let state = "connecting";
let failures = 0;
let databaseDown = false;
let frames = 0;
let watchdog = null;
let nextBeat = null;
let probing = false;

/** Send what needs no answer, and is pointless later. */
export function tell(message) {
  if (connection?.socket?.readyState === WebSocket.OPEN) connection.socket.send(JSON.stringify(message));
}

/** Change the address that the next socket will open. */
function readdress(name, value) {
  const url = new URL(connection.url);
  url.searchParams.set(name, value);
  connection.url = url.href;
}

/** A sheet that is still as the page has it is not sent again. */
const nameHeldSheet = () => readdress("held", document.querySelector("[data-held]")?.dataset.held ?? "");

export function openSheet(character) {
  readdress("sheet", character);
  tell({ type: "open_sheet", character });
}

function become(next) {
  state = next;
  const waiting = unsent();
  const kept = waiting.length ? ` · ${waiting.length} waiting to send` : "";
  const stuck = state === "live" && (databaseDown || waiting.some((item) => item.stuck));
  const texts = {
    connecting: `Connecting…${kept}`,
    live: stuck ? `The server cannot save right now${kept}` : "Connected",
    offline: `${databaseDown ? "The server’s database is down" : "Offline"}, reconnecting…${kept}`,
    blocked: `Offline: something between you and the server blocks websockets${kept}`,
  };
  document.body.dataset.connection = stuck ? "stuck" : state;
  if (byId("connection").textContent !== texts[state]) byId("connection").textContent = texts[state];
}

function beat() {
  if (state !== "live") return;
  tell({ type: "ping" });
  expect(PATIENCE_MS);
}

function expect(ms) {
  watchdog ??= setTimeout(giveUp, ms);
}

function heard() {
  clearTimeout(watchdog);
  watchdog = null;
  // A table that is talking needs no heartbeat.
  clearTimeout(nextBeat);
  nextBeat = setTimeout(beat, BEAT_MS);
}

// A dead line can take minutes to close by itself, so the extension is told at once that it has.
function giveUp() {
  connection.socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  connection.abortController.abort();
  connection.socket.close();
}

// A browser is not told why a socket failed, so ask over HTTP.
async function probe() {
  if (probing) return;
  probing = true;
  const response = await fetch(probeAddress, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  probing = false;
  if (response?.status === 401) location.reload();
  if (state !== "live") databaseDown = response?.status === 503;
  failures = response?.ok ? failures + 1 : 0;
  if (state !== "live") become(failures > 3 ? "blocked" : "offline");
}

// The X-Card does not wait for the socket.
function postTaps() {
  for (const tap of taps()) {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(tap) };
    fetch(`${api}/commands`, request).then((response) => response.ok && answered({ ack: tap.id }), () => {});
  }
}

function listen(type, handle) {
  document.addEventListener(`htmx:ws:${type}`, (event) => handle(event.detail));
}

listen("before:connection", (detail) => {
  connection = detail.connection;
  nameHeldSheet();
  heard();
  // Long enough for the pause between attempts, and a large table on a slow line.
  expect(20000);
});

listen("after:connection", () => {
  databaseDown = false;
  sendThrough(tell);
  document.dispatchEvent(new Event("connected"));
  // The address holds the sheet that was open when this attempt began. It may have changed since, or another been picked.
  nameHeldSheet();
  if (connection.socket.url !== connection.url) openSheet(new URL(connection.url).searchParams.get("sheet"));
  // From here on the page may no longer be as it was served, so a later socket must send it whole.
  readdress("served", "");
});

listen("before:message:incoming", ({ message }) => {
  heard();
  frames += 1;
  if (!message.data.startsWith("{")) return;
  const frame = JSON.parse(message.data);
  if (frame.map) document.dispatchEvent(new CustomEvent("map", { detail: frame.map }));
  else if (frame.database) {
    databaseDown = frame.database === "down";
    become(state);
  } else answered(frame);
});

listen("after:message:incoming", ({ connection: { socket }, message }) => {
  if (state === "live" || socket.readyState !== WebSocket.OPEN || message.data.startsWith("{")) return;
  failures = 0;
  become("live");
});

listen("close", ({ code }) => {
  if (code === SIGNED_OUT) return location.reload();
  sendThrough(null);
  if (state !== "blocked") become("offline");
  postTaps();
  probe();
});

document.addEventListener("outbox", () => {
  become(state);
  if (!taps().length) return;
  if (state !== "live") return postTaps();
  // A line can be dead long before it is known to be.
  const since = frames;
  setTimeout(() => frames === since && !byId("paused") && postTaps(), TAP_MS);
});
document.addEventListener("visibilitychange", beat);
addEventListener("online", beat);
addEventListener("offline", beat);

// Only now, with every listener in place.
htmx.process(byId("socket"));
htmx.trigger(byId("socket"), "connect");
