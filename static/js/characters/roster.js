// Going between the list of characters and a sheet, without losing one's place in either.
import { byId, on, onRender } from "../core/page.js";
import { isGm } from "../core/screen.js";
import { isTouch } from "../core/typing.js";

if (isGm()) import("../folders/dragging.js");

const openNow = () => document.querySelector("#sheet [data-character]")?.dataset.character;
let open = openNow() ?? null;

function follow() {
  const [was, now] = [open, openNow() ?? null];
  open = now;
  if (was === now) return;
  const button = byId(`character-${now ?? was}`)?.querySelector("[data-open]");
  if (now) byId("sheet").closest(".panel").scrollTop = 0;
  // The button that leads back to the list is hidden there.
  else if (document.activeElement.matches("body, #all-characters")) button?.focus({ preventScroll: true });
  button?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// A sheet may have opened while this module was loading.
if (open) byId("sheet").closest(".panel").scrollTop = 0;
onRender(follow);

/** On a touch screen the keyboard would cover the ready characters. */
function focusName() {
  if (document.activeElement.matches("#maker[open] > summary") && !isTouch()) byId("character-name").focus();
}
on("toggle", "#maker", focusName, { capture: true });
focusName();
