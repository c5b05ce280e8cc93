// Opens a scene from the GM's list. With no scene shown, the map's code is loaded only then.
import { kept, on } from "../page.js";

export const open = (scene, tool) => import("./main.js").then((map) => map.open(scene, tool));

on("click", "[data-open-scene]", (button) => open(button.dataset.openScene));

// This tab had a private scene open before a reload.
if (kept.get("map")?.scene) import("./main.js");
