// Fitting the grid to a picture, by hand or by numbers.
import { on } from "../../page.js";
import { boxOf, distance, rounded } from "../geometry.js";
import { tryGrid } from "../grid.js";
import { scene } from "../records.js";
import { outline } from "../sketch.js";
import { INK, parts } from "../stage.js";
import { offer, options, toolName } from "../toolbox.js";
import { act } from "../wire.js";

const SMALLEST_CELL = 8;
const rest = () => tryGrid(toolName === "grid" ? {} : null);

/** The same grid, told from as near the picture's corner as can be. Hexes repeat every second row. */
function placed(cell, { x, y }) {
  const wrap = (at, long) => {
    const period = cell * (scene.grid === long ? Math.sqrt(3) : 1);
    return rounded(((at % period) + period) % period, 2);
  };
  return { cell, offset_x: wrap(x, "hex_columns"), offset_y: wrap(y, "hex_rows") };
}

function measured(from, to) {
  const [box, hexes] = [boxOf(from, to), scene.grid.startsWith("hex")];
  const cell = rounded((hexes ? distance(from, to) : Math.max(box.width, box.height)) / (options().count.valueAsNumber || 1), 2);
  return cell >= SMALLEST_CELL ? placed(cell, from) : {};
}

const slid = (from, to) => placed(scene.cell, { x: scene.offset_x + to.x - from.x, y: scene.offset_y + to.y - from.y });

offer("grid", {
  show(inHand) {
    tryGrid(inHand ? {} : null);
    parts.fog.visible(!inHand);
  },
  drag(start) {
    const sliding = options().mode.value === "slide";
    const changes = (to) => (sliding ? slid : measured)(start, to);
    const guide = outline(scene.grid === "square" && !sliding ? "rect" : "line", { colour: INK.turn });
    const cancel = () => {
      guide.remove();
      rest();
    };
    return {
      move(to) {
        guide.through([start, to]);
        tryGrid(changes(to));
      },
      drop: (to) => (changes(to).cell ? act("edit_scene", changes(to)).then(cancel) : cancel()),
      cancel,
    };
  },
});

on("change", "#map-across", (box) => {
  if (box.reportValidity()) act("edit_scene", { cell: rounded(scene.width / box.valueAsNumber, 3) }, box);
});
