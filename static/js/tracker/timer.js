// The turn's countdown, on the server's clock.
import { byId, minutesAndSeconds, onRender, secondsUntil } from "../page.js";

function tick() {
  const timer = byId("timer");
  if (!timer || byId("paused")) return;
  const left = secondsUntil(timer.dataset.ends);
  timer.textContent = left ? minutesAndSeconds(left) : "Time";
  timer.classList.toggle("late", left <= 5);
}

setInterval(tick, 250);
onRender(tick);
