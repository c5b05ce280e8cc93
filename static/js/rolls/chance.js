// Shows the chance on a move's button, which the server works out.

import { readForm, tickedBoxes } from "../core/commands.js";
import { postJson } from "../core/connection.js";
import { _, lang, ngettext } from "../core/i18n.js";
import { all, emit, listen, on, onRender, setText } from "../core/page.js";

const DEBOUNCE_MS = 80;
let timer = null;

/** Two decimals if that is exact, and otherwise one. */
function percent(chance) {
  const maximumFractionDigits = Number.isInteger(Math.round(chance * 1e10) / 1e6) ? 2 : 1;
  return chance.toLocaleString(lang, { style: "percent", maximumFractionDigits });
}

async function showChance(label) {
  const button = label.closest("button");
  const { form } = button;
  const command = { ...readForm(form, button), id: "preview", confirm: true };
  const asked = JSON.stringify(command);
  label.asked = asked;
  /** @type {{chance?: number, reasons?: string[], detail?: string}} */
  let answer = { detail: _("Tick a target.") };
  if (command.area || "targetsOptional" in form.dataset || command.targets?.length !== 0) {
    answer = await postJson(`${document.body.dataset.api}/preview`, command)
      .then((response) => response.json())
      .catch(() => ({}));
  }
  if (label.asked !== asked) return;
  emit("chance", { button, command, answer });
  label.textContent = typeof answer.chance === "number" ? percent(answer.chance) : "";
  const output = form.querySelector("output");
  if (output && !button.matches(".lucky")) output.textContent = answer.detail ?? answer.reasons?.join(" · ") ?? "";
}

function showTargets() {
  for (const line of all("[data-targets]")) {
    const names = tickedBoxes(line)
      .map((box) => box.closest("label")?.querySelector("bdi")?.textContent)
      .filter(Boolean);
    const text = ngettext("Target: {names}", "Targets: {names}", names.length, { names: names.join(", ") });
    setText(line, names.length ? text : "");
  }
}

function scheduleChances() {
  showTargets();
  clearTimeout(timer);
  timer = setTimeout(() => {
    for (const label of all("[data-chance]")) {
      if (!label.closest("details:not([open])")) showChance(label);
    }
  }, DEBOUNCE_MS);
}

on("input", ".arena, form:has([data-chance])", scheduleChances);
document.addEventListener("toggle", scheduleChances, { capture: true });
listen("done", () => queueMicrotask(scheduleChances));
onRender(scheduleChances);
