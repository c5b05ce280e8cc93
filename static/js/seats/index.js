// Links to copy, and this browser's preferences. The alerts that they switch on load only then.
import { _ } from "../core/i18n.js";
import { all, byId, create, listen, on, toast } from "../core/page.js";
import { isTouch } from "../core/typing.js";

// Not navigator.clipboard, which plain HTTP lacks.
function copy(input) {
  input.select();
  if (document.execCommand("copy")) toast(_("Copied."), { kind: "note", near: input });
}
on("click", "[data-copy]", (button) => copy(byId(button.dataset.copy)));

function showNewLink(ariaLabel, advice, path, token) {
  if (!token) return toast(_("The new link was lost with the connection. Make another."));
  const value = byId("invite-link").value.replace(/\/join\/[^/]*$/, `/${path}/${token}`);
  const link = create("input", { value, ariaLabel, readOnly: true, onclick: () => copy(link) });
  toast([`${advice} ${_("It is shown only now; tap it to copy.")}`, link], { kind: "note", actions: [[_("Done")]] });
}

listen(
  "done:reissue_link",
  ({
    reply,
    element: {
      dataset: { name },
    },
  }) => {
    showNewLink(_("New personal link"), _("Send this to {name}.", { name }), "seat", reply.token);
  },
);
listen("done:add_display", ({ reply }) => {
  showNewLink(_("Display link"), _("Open this on the TV or in the stream."), "display", reply.token);
});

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
