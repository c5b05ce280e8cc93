// Keeps the fetched lists of things up to date, wherever they are shown, and leads to a place on the Loot tab.
import { submit } from "../core/commands.js";
import { refresh } from "../core/lazy/folds.js";
import { loadStyle } from "../core/lazy/styles.js";
import { all, byId, listen, on, onRender } from "../core/page.js";
import "./drafts.js";
import "./steady.js";

loadStyle("loot");

// One action can arrive as several frames.
const DEBOUNCE_MS = 30;
const openFolds = () => all('[data-fetch^="loot"][open]');
let timer = null;

/** A fold that is out of sight waits until it is shown. */
function refreshVisible() {
  for (const fold of openFolds()) if (fold.outdated && fold.offsetParent) refresh(fold);
}

function changed() {
  for (const fold of openFolds()) fold.outdated = true;
  if (timer) return;
  timer = setTimeout(() => {
    timer = null;
    refreshVisible();
  }, DEBOUNCE_MS);
}

let stamp = byId("loot")?.dataset.stamp;
let wanted = null;

function showWanted() {
  const place = wanted && byId(`tab-place-${wanted}`);
  if (!place) return;
  byId(`tab-fold-${wanted}`)?.setAttribute("open", "");
  wanted = null;
  place.focus({ preventScroll: true });
  place.scrollIntoView({ block: "nearest" });
}

export function showPlace(id) {
  wanted = id;
  // Through its button, so that the tab is kept on a reload.
  if (!byId("tab-loot").ariaCurrent) byId("tab-loot").click();
  showWanted();
}

onRender(() => {
  if (stamp !== byId("loot")?.dataset.stamp) changed();
  stamp = byId("loot")?.dataset.stamp;
  showWanted();
});
// The stamp leaves out characters and seats, so that the server does no work for it on a blow or an edit.
const OTHER_SOURCES = /hx-target="#(character-|roster|seat|showing|table)/;
listen("htmx:ws:after:message:incoming", ({ message }) => OTHER_SOURCES.test(message.data) && changed());
listen("panel", () => {
  for (const fold of openFolds()) if (!fold.offsetParent) fold.outdated = true;
  refreshVisible();
});
// The stamp does not tell two props of one name apart.
listen("done:edit_container", changed);
listen("done:add_container", ({ reply, command }) => {
  if (!command.prop) wanted = reply.container_id;
  showWanted();
});
listen("done:open_container", ({ command, element }) => {
  if (element.closest("#loot")) byId("loot").closest(".panel").scrollTop = 0;
  if (element.closest("#loot") && !command.seats) element.closest("details:not([data-fetch])")?.removeAttribute("open");
});
// The next tap should not give away or spend the same again.
for (const type of ["move_things", "use_thing", "split_things", "edit_thing"]) {
  listen(
    `done:${type}`,
    ({ element }) => element.matches("form") && element.closest("[data-fetch]")?.removeAttribute("open"),
  );
}
// The roll is a command of its own, since a player cannot undo one that rolls dice.
listen("done:use_thing", ({ command, element }) => {
  const { roll, visibility } = element.dataset;
  if (!roll || command.discard) return;
  submit(element, { type: "roll", expression: command.count > 1 ? `${command.count}x ${roll}` : roll, visibility });
});
// The folds that were opened before this module had loaded may have missed a change.
changed();

on("click", "[data-show-place]", (button) => showPlace(button.dataset.showPlace));
on("click", ".things [data-all]", (button) => {
  const box = button.form.elements.count;
  box.value = box.dataset.most;
});
on("keydown", "[data-enter-sends]", (box, event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form.requestSubmit();
});
