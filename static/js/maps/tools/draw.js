// Drawing, labelling and erasing.
import { _ } from "../../core/i18n.js";
import { toast } from "../../core/page.js";
import { px } from "../camera.js";
import { erasableAt } from "../drawings.js";
import { clamp, flatten, rounded } from "../geometry.js";
import { sendCommand } from "../server.js";
import { combineTools, eraserTool, shapeTool } from "../shapes.js";
import { registerTool, trayControls } from "../toolbox.js";

// Sizes are picked on the screen, so that what is drawn suits the zoom that it was drawn at.
const sized = (onScreen) => rounded(clamp(px(onScreen), 1, 500));
const penStyle = (width) => ({
  colour: trayControls().colour.value,
  width: sized(width),
  hidden: trayControls().secret?.checked ?? false,
});

const pen = shapeTool(() => {
  const [shape, style] = [trayControls().mode.value, penStyle(4)];
  return {
    shape,
    style,
    save: (points) => sendCommand("draw", { ...style, shape: shape === "brush" ? "line" : shape, points }),
  };
});

const label = {
  async tap(point) {
    const box = trayControls().text;
    const text = box.value.trim();
    if (!text) {
      toast(_("Type the label first, then tap where it goes."), { near: box });
      return setTimeout(() => box.focus());
    }
    const drawn = await sendCommand("draw", { ...penStyle(22), shape: "label", text, points: flatten([point]) });
    if (drawn && box.value.trim() === text) box.value = "";
  },
};

const eraser = eraserTool(erasableAt, (ids) => sendCommand("erase", { ids }));

registerTool(
  "draw",
  combineTools(() => ({ label, erase: eraser })[trayControls().mode?.value] ?? pen, [pen]),
);
