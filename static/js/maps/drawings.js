// What people have drawn and written on the scene.
import { distanceToLine, nearest, pathOf, within } from "./geometry.js";
import { drawings, watch } from "./records.js";
import { addPainted, groups, Konva } from "./stage.js";

const nodes = new Map();

function isDark(colour) {
  const { r, g, b } = Konva.Util.getRGB(colour);
  return 0.3 * r + 0.6 * g + 0.1 * b < 90;
}

function addLabel({ text, x, y, colour, width }) {
  /** @type {import("konva/lib/shapes/Text").TextConfig} */
  const outline = {
    stroke: isDark(colour) ? "#fffaf0" : "#15191a",
    strokeWidth: width / 6,
    lineJoin: "round",
    fillAfterStrokeEnabled: true,
  };
  const node = new Konva.Text({
    text,
    x,
    y,
    fill: colour,
    fontSize: width,
    fontFamily: "Fraunces, Georgia, serif",
    fontStyle: "600",
    perfectDrawEnabled: false,
    ...outline,
  });
  groups.drawings.add(node.offset({ x: node.width() / 2, y: node.height() / 2 }));
  return node;
}

function addStrokes({ lines, colour, width }) {
  const path = pathOf(lines);
  return addPainted(groups.drawings, (context) => {
    context.lineCap = context.lineJoin = "round";
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke(path);
  });
}

watch("drawing", (ids) => {
  for (const id of ids) {
    nodes.get(id)?.destroy();
    nodes.delete(id);
    const drawing = drawings.get(id);
    if (drawing) nodes.set(id, (drawing.text ? addLabel : addStrokes)(drawing).opacity(drawing.hidden ? 0.55 : 1));
  }
});

function distanceTo(point, { id, text, lines, width }) {
  if (text) return within(nodes.get(id).getClientRect({ relativeTo: groups.drawings }), point) ? 0 : Infinity;
  return Math.min(...lines.map((points) => distanceToLine(point, points))) - width / 2;
}

export const erasableAt = (point, reach) =>
  nearest(drawings.values(), (drawing) => (drawing.can_erase ? distanceTo(point, drawing) : Infinity), reach);
