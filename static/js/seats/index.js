// This browser's preferences. The code for alerts loads only once one of them is switched on.
import { _ } from "../core/i18n.js";
import { all, byId, on } from "../core/page.js";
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

function showObstacles() {
  for (const box of all("[data-wish]")) {
    box.disabled = Boolean(obstacle(box.dataset.wish));
    if (box.disabled) box.checked = false;
  }
  byId("obstacles").textContent = ["notice", "awake"].map(obstacle).join(" ");
}

for (const box of all("[data-wish]")) {
  try {
    box.checked = JSON.parse(localStorage.getItem(`wish-${box.dataset.wish}`) ?? "null") ?? box.checked;
  } catch {
    // With storage blocked, a preference lasts until the page is closed.
  }
}
showObstacles();
if (all("[data-wish]:not(#wants-keys):checked").length) import("./alerts.js");

on("change", "[data-wish]", async (box) => {
  const { wish } = box.dataset;
  import("./alerts.js").then((alerts) => alerts.preferenceChanged(wish));
  if (box.checked && wish === "notice") box.checked = (await Notification.requestPermission()) === "granted";
  showObstacles();
  localStorage.setItem(`wish-${wish}`, String(box.checked));
});
