// The notice that the tunnel has a new address. It stays until the GM has gone to the invite.
import { all, on, onRender, seatStorage } from "../core/page.js";
import { focusIn } from "../core/screen.js";

const NOTICE = '[data-needs="sharing/moved"]';

onRender(() => {
  for (const notice of all(NOTICE)) notice.hidden ||= notice.id === seatStorage.get("address-seen");
});

on("click", NOTICE, (notice, event) => {
  if (!event.target.closest("button")) return;
  notice.hidden = true;
  seatStorage.set("address-seen", notice.id);
  focusIn("people", "invite");
});
