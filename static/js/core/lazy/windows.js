// A panel's own buttons, and second windows. A second window is the table's page, showing one panel at a time.
// It tells the seat's other windows which, and they then send it the sheets or the pages that are opened.
// All of them share the tracker's ticks, or Damage in one would miss a target picked in another.
import "../../sheets/targets.js";
import { tickedIds } from "../commands.js";
import { newId } from "../connection.js";
import { all, byId, emit, listen, on, onRender, seatStorage, tabStorage } from "../page.js";
import { elsewhere, hidePanel, isSecondWindow, isShown } from "../screen.js";

const FOLLOWING = ["sheets", "journal"];
const SIZE = "width=520,height=860";
const channel = new BroadcastChannel(`windows-${document.body.dataset.seat}`);
const thisWindow = newId();
/** The panel in each second window, by the window's id. */
const windows = new Map();

const tellPanel = (panel) => isSecondWindow && channel.postMessage({ from: thisWindow, panel });
const tellOwnPanel = () => tellPanel(document.body.dataset.tab);

on("click", "[data-hide-panel]", ({ dataset: { hidePanel: name } }) => {
  hidePanel(name);
  byId(`tab-${name}`).focus();
});

on("click", "[data-move-panel]", ({ dataset: { movePanel: name } }) => {
  const url = new URL(location.href);
  url.searchParams.set("panel", name);
  seatStorage.set("has-windows", true);
  // The new window starts with a copy of this one's session storage, and so with the same page open.
  if (!window.open(url, "_blank", SIZE)) return;
  // The story is never put away, and beside a map it shrinks.
  if (name !== "story") hidePanel(name);
  else if (isShown("map")) byId("story-size").click();
  byId(`tab-${name}`).focus();
});

function notePanel(from, panel) {
  windows.set(from, panel);
  elsewhere.clear();
  for (const name of windows.values()) if (FOLLOWING.includes(name)) elsewhere.add(name);
}

/** Those that the person has picked, without whoever is ticked only because they are acting. */
const picked = () => tickedIds(byId("tracker")).filter((id) => !byId(`tick-${id}`).autoTicked);
let sharedTicks = picked().join();
let isTakingTicks = false;

function shareTicks() {
  if (isTakingTicks || sharedTicks === picked().join()) return;
  sharedTicks = picked().join();
  channel.postMessage({ ticks: picked() });
}
on("change", "#tracker [data-tick]", shareTicks);
onRender(shareTicks);
// The tracker clears its ticks after some commands, which fires nothing.
listen("done", () => queueMicrotask(shareTicks));

function takeTicks(ids) {
  isTakingTicks = true;
  const dropped = all("#tracker [data-tick]:checked").filter((box) => !ids.includes(box.value));
  for (const box of [...dropped, ...ids.flatMap((id) => byId(`tick-${id}`) ?? [])]) {
    box.checked = ids.includes(box.value);
    for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
  }
  sharedTicks = picked().join();
  isTakingTicks = false;
}

channel.onmessage = ({ data: { from, panel, asks, sheet, page, ticks } }) => {
  if (ticks) return takeTicks(ticks);
  if (from && !isSecondWindow && !windows.has(from) && picked().length) channel.postMessage({ ticks: picked() });
  if (!isSecondWindow) return from && notePanel(from, panel);
  if (asks) tellOwnPanel();
  if (sheet && isShown("sheets")) emit("sheet:wanted", sheet);
  // A page that is being written stays.
  if (page && isShown("journal") && !tabStorage.get("page")?.editing) {
    tabStorage.set("page", { page });
    emit("page", { page, editing: false });
  }
};

if (isSecondWindow) {
  listen("panel", tellOwnPanel);
  addEventListener("pagehide", () => tellPanel(null));
  tellOwnPanel();
} else {
  listen("sheet:opened", (sheet) => isShown("sheets") || channel.postMessage({ sheet }));
  listen("page", ({ page }) => isShown("journal") || channel.postMessage({ page }));
  channel.postMessage({ asks: true });
}
