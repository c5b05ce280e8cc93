// Fitting the grid to a picture, by hand or by numbers.
import { on } from "../../core/page.js";
import { boxOf, distance, rounded } from "../geometry.js";
import { previewGrid } from "../grid.js";
import { scene } from "../records.js";
import { sendCommand } from "../server.js";
import { addOutline } from "../shapes.js";
import { COLOURS, groups } from "../stage.js";
import { registerTool, toolName, trayControls } from "../toolbox.js";

const MIN_CELL = 8;
const resetPreview = () => previewGrid(toolName === "grid" ? {} : null);

/** The grid through a point, with the smallest offsets that give it. Hexes repeat every second row. */
function gridThrough(cell, { x, y }) {
  const wrap = (at, long) => {
    const period = cell * (scene.grid === long ? Math.sqrt(3) : 1);
    return rounded(((at % period) + period) % period, 2);
  };
  return { cell, offset_x: wrap(x, "hex_columns"), offset_y: wrap(y, "hex_rows") };
}

function measuredGrid(from, to) {
  const [box, hexes] = [boxOf(from, to), scene.grid.startsWith("hex")];
  const cell = rounded(
    (hexes ? distance(from, to) : Math.max(box.width, box.height)) / (trayControls().count.valueAsNumber || 1),
    2,
  );
  return cell >= MIN_CELL ? gridThrough(cell, from) : {};
}

const shiftedGrid = (from, to) =>
  gridThrough(scene.cell, { x: scene.offset_x + to.x - from.x, y: scene.offset_y + to.y - from.y });

registerTool("grid", {
  show(isSelected) {
    previewGrid(isSelected ? {} : null);
    groups.fog.visible(!isSelected);
  },
  drag(start) {
    const sliding = trayControls().mode.value === "slide";
    const changes = (to) => (sliding ? shiftedGrid : measuredGrid)(start, to);
    const guide = addOutline(scene.grid === "square" && !sliding ? "rect" : "line", { colour: COLOURS.turn });
    const cancel = () => {
      guide.remove();
      resetPreview();
    };
    return {
      move(to) {
        guide.setPoints([start, to]);
        previewGrid(changes(to));
      },
      drop: (to) => (changes(to).cell ? sendCommand("edit_scene", changes(to)).then(cancel) : cancel()),
      cancel,
    };
  },
});

on("change", "#map-across", (box) => {
  if (box.reportValidity()) sendCommand("edit_scene", { cell: rounded(scene.width / box.valueAsNumber, 3) }, box);
});
