// Switches off the alerts that this browser cannot give, and says why.
import { _ } from "../core/i18n.js";
import { all, byId } from "../core/page.js";
import { isTouch } from "../core/typing.js";

/** Why a preference cannot work in this browser, or "". */
function obstacle(preference) {
  if (preference === "awake" && !navigator.wakeLock) {
    return isSecureContext
      ? _("This browser cannot keep the screen awake.")
      : _("Keeping the screen awake needs HTTPS.");
  }
  if (preference !== "notice") return "";
  if (!isSecureContext) return _("Notifications need HTTPS.");
  // They allow notifications only from a service worker.
  if (isTouch() || !window.Notification) return _("Phones and tablets show no notifications from this page.");
  return Notification.permission === "denied" ? _("This browser blocks notifications from this site.") : "";
}

export function showObstacles() {
  for (const box of all("[data-wish]")) {
    box.disabled = Boolean(obstacle(box.dataset.wish));
    if (box.disabled) box.checked = false;
  }
  byId("obstacles").textContent = ["notice", "awake"].map(obstacle).join(" ");
}
showObstacles();
