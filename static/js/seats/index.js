// This browser's preferences. The code for alerts loads only once one of them is switched on.
import { all, byId, on, seatStorage } from "../core/page.js";

for (const box of all("[data-wish]")) {
  try {
    box.checked = JSON.parse(localStorage.getItem(`wish-${box.dataset.wish}`) ?? "null") ?? box.checked;
  } catch {
    // With storage blocked, a preference lasts until the page is closed.
  }
}
new IntersectionObserver((seen) => seen.at(-1).isIntersecting && import("./obstacles.js")).observe(byId("obstacles"));
if (all("[data-wish]:not(#wants-keys):checked").length) import("./alerts.js");
if (seatStorage.get("has-windows")) import("../core/lazy/windows.js");

on("change", "[data-wish]", async (box) => {
  const { wish } = box.dataset;
  if (box.checked && wish === "notice") box.checked = (await window.Notification?.requestPermission()) === "granted";
  import("./alerts.js").then((alerts) => alerts.preferenceChanged(wish));
  localStorage.setItem(`wish-${wish}`, String(box.checked));
});
