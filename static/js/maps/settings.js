// Controls that each stand for one field of the open scene.
import { byId, on, valueOf } from "../page.js";
import { rounded } from "./geometry.js";
import { scene, watch } from "./records.js";
import { tidy } from "./toolbox.js";
import { act } from "./wire.js";

function show(control, value) {
  if (control.type === "checkbox") control.checked = value;
  else if (control.type === "radio") control.checked = control.value === value;
  else if (!control.drafted) control.value = typeof value === "number" ? rounded(value, 3) : value;
}

export function showSettings() {
  if (!scene?.gm || !byId("map-across")) return;
  for (const control of document.querySelectorAll("[data-scene-field]")) show(control, scene[control.name]);
  show(byId("map-across"), rounded(scene.width / scene.cell, 2));
  // What only line of sight has a use for.
  byId("map-sightless").hidden = scene.fog === "sight";
  const { paint } = byId("map-tray-fog").elements;
  if (scene.fog !== "sight" && paint.value === "clear") paint.value = "reveal";
  tidy();
}

on("input", "#map-tray-grid [type=number]", (box) => (box.drafted = true));
on("change", "#map-tray-grid [type=number]", (box) => (box.drafted = false));
on("change", "[data-scene-field]", async (control) => {
  if (control.reportValidity() && !(await act("edit_scene", { [control.name]: valueOf(control) }, control))) showSettings();
});
watch("scene", showSettings);
// Nothing has changed until the question is answered.
document.addEventListener("map:asking", showSettings);
