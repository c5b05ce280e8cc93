// Drawing, labelling and erasing.
import { toast } from "../../toasts.js";
import { px } from "../camera.js";
import { erasableAt } from "../drawings.js";
import { clamp, flat, rounded } from "../geometry.js";
import { byMode, erasing, sketching } from "../sketch.js";
import { offer, options } from "../toolbox.js";
import { act } from "../wire.js";

// Sizes are picked on the screen, so that what is drawn suits the zoom that it was drawn at.
const sized = (onScreen) => rounded(clamp(px(onScreen), 1, 500));
const style = (width) => ({ colour: options().colour.value, width: sized(width), hidden: options().secret?.checked ?? false });

const pen = sketching(() => {
  const [shape, look] = [options().mode.value, style(4)];
  return { shape, look, keep: (points) => act("draw", { ...look, shape: shape === "brush" ? "line" : shape, points }) };
});

const label = {
  async tap(point) {
    const box = options().text;
    const text = box.value.trim();
    if (!text) {
      toast("Type the label first, then tap where it goes.", { near: box });
      return setTimeout(() => box.focus());
    }
    const drawn = await act("draw", { ...style(22), shape: "label", text, points: flat([point]) });
    if (drawn && box.value.trim() === text) box.value = "";
  },
};

const eraser = erasing(erasableAt, (ids) => act("erase", { ids }));

offer("draw", byMode(() => ({ label, erase: eraser })[options().mode?.value] ?? pen, [pen]));
