// The turn's countdown, on the server's clock.
import { byId, onRender } from "./page.js";

const [arrival] = performance.getEntriesByType("navigation");
const skew = Number(document.body.dataset.now) * 1000 - (performance.timeOrigin + arrival.responseStart);

function tick() {
  const timer = byId("timer");
  if (!timer || byId("paused")) return;
  const left = Math.max(0, Math.ceil(timer.dataset.ends - (Date.now() + skew) / 1000));
  timer.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time";
  timer.classList.toggle("late", left <= 5);
}

setInterval(tick, 250);
onRender(tick);
