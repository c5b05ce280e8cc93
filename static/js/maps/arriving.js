// Whether a scene that opens brings the map into view.
import { listen, tabStorage } from "../core/page.js";
import * as screen from "../core/screen.js";

let isFirst = true;

listen("map:opened", ({ asked }) => {
  // A scene that was showing all along loads late, and must not undo what was picked meanwhile.
  const isOld = isFirst && screen.sceneAtLoad && screen.sceneAtLoad === screen.shownScene();
  const isPicked = isOld && (screen.isSingle() ? tabStorage.get("tab") : !screen.hasMap);
  const isBusy =
    screen.isSingle() && (screen.isSecondWindow || !screen.phone.matches || screen.isTyping() || screen.needsHero());
  const isOnSheet = screen.isTyping() && document.activeElement.closest(".panel.sheets");
  isFirst = false;
  if (!asked && (isPicked || isBusy)) return screen.setMap(screen.hasMap || !isOld);
  screen.showPanel("map");
  // With no map the sheets were in view without being asked for.
  if (isOnSheet && !screen.isSingle()) screen.showPanel("sheets", true);
});

listen("map:closed", () => screen.setMap(false));
