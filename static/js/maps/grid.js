// The grid's lines, and where its cells are. The server snaps tokens; this module only draws, finds and names cells.
import { _ } from "../core/i18n.js";
import { px, view } from "./camera.js";
import { scene } from "./records.js";
import { addPainted, groundLayer, groups } from "./stage.js";

export const HEX_ROW_HEIGHT = Math.sqrt(3) / 2;
const MIN_CELL_PX = { square: 7, hex_rows: 10, hex_columns: 10 };
const flipped = ({ x, y }) => ({ x: y, y: x });
let preview = null;

/** While the GM aligns the grid, draws it brightly with these changes. Null ends the preview. */
export function previewGrid(changes) {
  preview = changes;
  groundLayer.batchDraw();
}

/** Columns of hexes are rows of them with x and y swapped, so only rows are worked out. */
function asRows(grid) {
  const orient = grid.grid === "hex_columns" ? flipped : (point) => point;
  return { orient, origin: orient({ x: grid.offset_x, y: grid.offset_y }) };
}

/** The centre of the next cell in a direction. Across rows of hexes it zigzags, to keep its line. */
export function stepFrom(point, direction) {
  const { cell } = scene;
  const { orient, origin } = asRows(scene);
  const [from, heading] = [orient(point), orient(direction)];
  if (!scene.grid.startsWith("hex") || !heading.y) {
    return { x: point.x + direction.x * cell, y: point.y + direction.y * cell };
  }
  const odd = Math.round((from.y - origin.y) / (cell * HEX_ROW_HEIGHT)) % 2;
  return orient({ x: from.x + (odd ? -cell : cell) / 2, y: from.y + heading.y * cell * HEX_ROW_HEIGHT });
}

export function cellName({ x, y }) {
  // A hex's centre can lie on the very line between two counts, and is rounded to either side of it.
  const count = (at, squeezed) =>
    Math.floor((at + 0.1) / (scene.cell * (scene.grid === squeezed ? HEX_ROW_HEIGHT : 1))) + 1;
  return _("column {column}, row {row}", { column: count(x, "hex_columns"), row: count(y, "hex_rows") });
}

export function nearestCorner({ x, y }) {
  const snap = (at, offset) => offset + Math.round((at - offset) / scene.cell) * scene.cell;
  return scene.grid === "square" ? { x: snap(x, scene.offset_x), y: snap(y, scene.offset_y) } : null;
}

function traceSquares(context, { cell, offset_x, offset_y }, from, to) {
  const first = (start, offset) => offset + Math.ceil((start - offset) / cell) * cell;
  for (let x = first(from.x, offset_x); x <= to.x; x += cell) {
    context.moveTo(x, from.y);
    context.lineTo(x, to.y);
  }
  for (let y = first(from.y, offset_y); y <= to.y; y += cell) {
    context.moveTo(from.x, y);
    context.lineTo(to.x, y);
  }
}

function traceHexes(context, grid, ...corners) {
  const { orient, origin } = asRows(grid);
  const [from, to] = corners.map(orient);
  const [half, side, pitch] = [grid.cell / 2, grid.cell / Math.sqrt(3), grid.cell * HEX_ROW_HEIGHT];
  if (orient === flipped) context.transform(0, 1, 1, 0, 0, 0);
  for (let row = Math.floor((from.y - origin.y) / pitch); origin.y + (row - 1) * pitch < to.y; row++) {
    const [y, start] = [origin.y + row * pitch, origin.x + row * half];
    for (let x = start + Math.floor((from.x - start) / grid.cell) * grid.cell; x - half < to.x; x += grid.cell) {
      // Its other three sides are its neighbours'.
      context.moveTo(x - half, y + side / 2);
      context.lineTo(x - half, y - side / 2);
      context.lineTo(x, y - side);
      context.lineTo(x + half, y - side / 2);
    }
  }
}

addPainted(groups.grid, (context) => {
  const grid = { ...scene, ...preview };
  if (!scene || scene.kind === "mood" || !(grid.cell >= px(MIN_CELL_PX[grid.grid]))) return;
  const from = { x: Math.max(view.x, 0), y: Math.max(view.y, 0) };
  const to = { x: Math.min(view.x + view.width, scene.width), y: Math.min(view.y + view.height, scene.height) };
  context.beginPath();
  context.rect(0, 0, scene.width, scene.height);
  context.clip();
  context.beginPath();
  (grid.grid === "square" ? traceSquares : traceHexes)(context, grid, from, to);
  context.strokeStyle = preview ? "#ff2fb3" : scene.picture ? "#00000045" : "#6b563359";
  context.lineWidth = px(1);
  context.stroke();
});
