// Revealing and covering the scene.
import { on } from "../../page.js";
import { px } from "../camera.js";
import { rounded } from "../geometry.js";
import { scene } from "../records.js";
import { sketching } from "../sketch.js";
import { INK } from "../stage.js";
import { offer, options } from "../toolbox.js";
import { act } from "../wire.js";

const TINTS = { reveal: INK.white, cover: INK.night, clear: INK.sky };

/** The plan of a stroke that paints ground. The brush's size is on the screen, so zooming in makes it finer. */
export function painting(type, shape, colour, fields) {
  const radius = Math.max(1, rounded(px(options().size.valueAsNumber)));
  const look = shape === "brush" ? { width: 2 * radius } : { fill: colour };
  return { shape, look: { ...look, colour, opacity: 0.5 }, keep: (points) => act(type, { ...fields, shape, points, radius }) };
}

offer(
  "fog",
  sketching(() => {
    const paint = options().paint.value;
    return painting("paint_fog", options().shape.value.replace("stroke", "brush"), TINTS[paint], { paint });
  }),
);

on("click", "[data-map-act]", (button) => act(button.dataset.mapAct, JSON.parse(button.dataset.fields ?? "{}"), button));
