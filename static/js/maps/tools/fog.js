// The fog tool, which reveals and covers the scene.
import { on } from "../../core/page.js";
import { px } from "../camera.js";
import { rounded } from "../geometry.js";
import { sendCommand } from "../server.js";
import { shapeTool } from "../shapes.js";
import { COLOURS } from "../stage.js";
import { registerTool, trayControls } from "../toolbox.js";

const TINTS = { reveal: COLOURS.white, cover: COLOURS.night, clear: COLOURS.sky };

/** A plan for `shapeTool` that paints ground. The brush's size is on the screen, so zooming in makes it finer. */
export function paintPlan(type, shape, colour, fields) {
  const radius = Math.max(1, rounded(px(trayControls().size.valueAsNumber)));
  const style = shape === "brush" ? { width: 2 * radius } : { fill: colour };
  return {
    shape,
    style: { ...style, colour, opacity: 0.5 },
    save: (points) => sendCommand(type, { ...fields, shape, points, radius }),
  };
}

registerTool(
  "fog",
  shapeTool(() => {
    const paint = trayControls().paint.value;
    return paintPlan("paint_fog", trayControls().shape.value.replace("stroke", "brush"), TINTS[paint], { paint });
  }),
);

on("click", "[data-map-act]", (button) =>
  sendCommand(button.dataset.mapAct, JSON.parse(button.dataset.fields ?? "{}"), button),
);
