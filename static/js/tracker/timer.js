// The turn's countdown, on the server's clock.
import { _ } from "../core/i18n.js";
import { byId, minutesAndSeconds, onRender, secondsUntil } from "../core/page.js";

function showTimeLeft() {
  const timer = byId("timer");
  if (!timer || byId("paused")) return;
  const left = secondsUntil(timer.dataset.ends);
  timer.textContent = left ? minutesAndSeconds(left) : _("Time");
  timer.classList.toggle("late", left <= 5);
}

setInterval(showTimeLeft, 250);
onRender(showTimeLeft);
