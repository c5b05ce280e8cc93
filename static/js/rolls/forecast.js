// Shows the exact chance on a move's button. The server plays the move on a copy, so no rule is repeated here.
import { read } from "../forms.js";
import { on, onRender } from "../page.js";
import { tickedBoxes } from "../ticks.js";

const SETTLE_MS = 80;
let timer = null;

const percent = (chance) => `${Number((chance * 100).toFixed(Number.isInteger(Math.round(chance * 1e10) / 1e6) ? 2 : 1))}%`;

async function forecast(label) {
  const button = label.closest("button");
  const { form } = button;
  const command = read(form, button);
  const asked = (label.asked = JSON.stringify({ ...command, id: "preview", confirm: true }));
  let answer = { chance: null, reasons: [], detail: "Tick a target." };
  if (command.targets?.length !== 0) {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: asked };
    answer = await fetch(`${document.body.dataset.api}/preview`, request).then((response) => response.json(), () => ({}));
  }
  if (label.asked !== asked) return;
  label.textContent = typeof answer.chance === "number" ? percent(answer.chance) : "";
  const output = form.querySelector("output");
  if (output && !button.matches(".lucky")) output.textContent = answer.detail ?? answer.reasons?.join(" · ") ?? "";
}

function nameTargets() {
  for (const line of document.querySelectorAll("[data-targets]")) {
    const names = tickedBoxes(line).map((box) => box.closest("label")?.querySelector("bdi").textContent).filter(Boolean);
    const text = names.length ? `${names.length > 1 ? "Targets" : "Target"}: ${names.join(", ")}` : "";
    if (line.textContent !== text) line.textContent = text;
  }
}

function soon() {
  nameTargets();
  clearTimeout(timer);
  timer = setTimeout(() => {
    for (const label of document.querySelectorAll("[data-forecast]")) {
      if (!label.closest("details:not([open])")) forecast(label);
    }
  }, SETTLE_MS);
}

on("input", ".arena, form:has([data-forecast])", soon);
document.addEventListener("toggle", soon, { capture: true });
document.addEventListener("done", () => queueMicrotask(soon));
onRender(soon);
