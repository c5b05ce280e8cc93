// Keeps requests for a seat in the GM's sight, and from being granted by accident.
import { _ } from "../core/i18n.js";
import { all, byId, dismiss, onRender, toast } from "../core/page.js";

const SETTLE_MS = 1200;
let known = [];
let wasCovered = false;
let timer = null;

/** When a request goes, the next slides under the pointer. A click that was meant for the first must not grant it. */
function holdClicks() {
  byId("seat_request-list").inert = true;
  clearTimeout(timer);
  timer = setTimeout(() => (byId("seat_request-list").inert = false), SETTLE_MS);
}

function lookBehindThePause() {
  if (byId("play").inert) byId("look-behind")?.click();
  byId("seat_request-list").scrollIntoView({ block: "nearest" });
}

onRender(() => {
  const ids = all("#seat_request-list > *").map(({ id }) => id);
  const hasNew = ids.some((id) => !known.includes(id));
  const isCovered = ids.length > 0 && byId("play").inert;
  if (known.some((id) => !ids.includes(id))) holdClicks();
  // Only for the first, since scrolling would move a button that is about to be clicked.
  if (hasNew && !known.length) byId("seat_request-list").scrollIntoView({ block: "nearest" });
  if (!isCovered) dismiss("seat request");
  else if (hasNew || !wasCovered) {
    const actions = /** @type {ToastAction[]} */ ([[_("Look"), lookBehindThePause], [_("Later")]]);
    toast(_("Someone is waiting to be let into their seat."), { key: "seat request", kind: "note", actions });
  }
  [known, wasCovered] = [ids, isCovered];
});
