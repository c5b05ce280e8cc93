// Seats' and heroes' colours, read from the style sheet so that the map agrees with the rest of the page.
import { hueClasses } from "../characters/faces.js";
import { byId, create } from "../core/page.js";
import { Konva } from "./stage.js";

const known = new Map();

/** `deep` is for a disc, and `pale` for lines and text on the map. Both are hex, so an opacity can be appended. */
function coloursOf(className) {
  if (!known.has(className)) {
    const probe = document.body.appendChild(create("i", { className, hidden: true }));
    const [deep, pale] = ["deep", "pale"].map((name) => {
      probe.style.color = `var(--${name})`;
      const { r, g, b } = Konva.Util.colorToRGBA(getComputedStyle(probe).color);
      return `#${((r << 16) + (g << 8) + b).toString(16).padStart(6, "0")}`;
    });
    probe.remove();
    known.set(className, { deep, pale });
  }
  return known.get(className);
}

export const heroColours = (colour) => coloursOf(hueClasses(colour));
/** Taken from the seat's face, so that no frame of a drag has to carry it. */
export const seatColour = (id) => coloursOf(byId(`face-${id}`)?.className ?? "").pale;
