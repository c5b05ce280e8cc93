// Opens a scene from the GM's list. With no scene shown, the map's code is loaded only then.
import { on, tabStorage } from "../core/page.js";

export const openScene = (scene, tool) => import("./main.js").then((map) => map.openScene(scene, tool));

on("click", "[data-open-scene]", (button) => openScene(button.dataset.openScene));

// This tab had a private scene open before a reload.
if (tabStorage.get("map")?.scene) import("./main.js");
