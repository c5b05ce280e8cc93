// Opens a scene from the GM's list. With no scene shown, the map's code is loaded only then.
import { listen, on, tabStorage } from "../core/page.js";

export const openScene = (scene, tool) => import("./main.js").then((map) => map.openScene(scene, tool));

on("click", "[data-open-scene]", (button) => openScene(button.dataset.openScene));
on("click", "[data-see-as]", (button) => import("./main.js").then((map) => map.seeAs(button.dataset.seeAs)));
listen("done:duplicate_scene", ({ reply, element }) => {
  element.closest("details")?.removeAttribute("open");
  openScene(reply.scene_id);
});

// Before a reload, this tab had a scene open that may not be the table's.
if (tabStorage.get("map")?.scene || tabStorage.get("map")?.as_seat) import("./main.js");
