// Controls that each stand for one field of the open scene.
import { fieldValue } from "../core/commands.js";
import { byId, listen, on } from "../core/page.js";
import { rounded } from "./geometry.js";
import { scene, watch } from "./records.js";
import { sendCommand } from "./server.js";
import { showTrayOptions } from "./toolbox.js";

function show(control, value) {
  if (control.type === "checkbox") control.checked = value === (control.dataset.on ?? true);
  else if (control.type === "radio") control.checked = control.value === value;
  else if (!control.beingEdited) control.value = typeof value === "number" ? rounded(value, 3) : value;
}

/** A checkbox can stand for two words, which it names in `data-on` and `data-off`. */
const settingOf = (control) => control.dataset[control.checked ? "on" : "off"] ?? fieldValue(control);

export function showSettings() {
  if (!scene?.gm || !byId("map-across")) return;
  for (const control of document.querySelectorAll("[data-scene-field]")) show(control, scene[control.name]);
  show(byId("map-across"), rounded(scene.width / scene.cell, 2));
  // Some options apply only to line of sight.
  byId("map-sightless").hidden = scene.fog === "sight";
  const { paint } = byId("map-tray-fog").elements;
  if (scene.fog !== "sight" && paint.value === "clear") paint.value = "reveal";
  showTrayOptions();
}

on("input", "#map-tray-grid [type=number]", (box) => (box.beingEdited = true));
on("change", "#map-tray-grid [type=number]", (box) => (box.beingEdited = false));
on("change", "[data-scene-field]", async (control) => {
  if (control.reportValidity() && !(await sendCommand("edit_scene", { [control.name]: settingOf(control) }, control))) {
    showSettings();
  }
});
watch("scene", showSettings);
// Nothing has changed until the question is answered.
listen("map:asking", showSettings);
