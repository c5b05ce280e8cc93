// Pins are buttons laid over the map, so that a keyboard and a screen reader reach them as they do any button.
import { _ } from "../core/i18n.js";
import { create, on, toast } from "../core/page.js";
import { bringIntoView, onViewChange, view, zoom } from "../maps/camera.js";
import { pins, scene, watch } from "../maps/records.js";
import { surface } from "../maps/stage.js";

// With smaller cells on the screen, the titles would cover the map.
const TITLED_CELL_PX = 22;
const layer = create("div", { id: "map-pins", role: "group", ariaLabel: _("Pins"), hidden: true });
surface.after(layer);
const markers = new Map();
let moved = new Map();

function addMarker(id) {
  const marker = create("button", { type: "button", className: "pin", value: id });
  marker.append(create("i", { className: "icon scroll-text" }), create("bdi"));
  markers.set(id, layer.appendChild(marker));
}

function placeMarkers() {
  if (!scene) return;
  layer.classList.toggle("titled", scene.cell * zoom >= TITLED_CELL_PX);
  for (const [id, marker] of markers) {
    const { x, y } = { ...pins.get(id), ...moved.get(id) };
    marker.style.translate = `${(x - view.x) * zoom}px ${(y - view.y) * zoom}px`;
  }
}

/** `drafts` has the places of the pins that this GM is moving, by id. */
export function showPins(drafts = moved, pickedId = null) {
  moved = drafts;
  layer.hidden = !pins.size || scene?.kind === "mood";
  for (const [id, marker] of markers) if (!pins.has(id) && markers.delete(id)) marker.remove();
  for (const { id, title, hidden, shared } of pins.values()) {
    if (!markers.has(id)) addMarker(id);
    const marker = markers.get(id);
    marker.lastElementChild.textContent = title;
    marker.ariaLabel = _("Open the page {title}", { title });
    marker.classList.toggle("secret", Boolean(hidden) || shared === false);
    marker.classList.toggle("picked", id === pickedId);
  }
  placeMarkers();
}

on("click", "#map-pins .pin", ({ value }) => {
  const { page } = pins.get(value);
  import("../journal/rendered.js").then(
    ({ openPage }) => openPage(page),
    () => toast(_("The server is not answering.")),
  );
});
on("focusin", "#map-pins .pin:focus-visible", ({ value }) => bringIntoView(pins.get(value)));
layer.addEventListener(
  "wheel",
  (event) => surface.dispatchEvent(new WheelEvent("wheel", event)) || event.preventDefault(),
);
onViewChange(placeMarkers);
watch("pin scene", () => showPins());
