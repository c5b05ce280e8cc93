// The frame around a picked prop, and the sums for dragging it by its handles.
import { px } from "../maps/camera.js";
import { distance } from "../maps/geometry.js";
import { COLOURS } from "../maps/stage.js";
import { inPlace } from "./painting.js";

const [HANDLE_PX, STALK_PX, CORNER_GAP_PX] = [8, 28, 6];
const TURN_STEP = 15;

function turned({ x, y }, degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** A point of the scene, measured from the prop's centre and along its sides. */
const onProp = (prop, { x, y }) => turned({ x: x - prop.x, y: y - prop.y }, -prop.turn);

const handlesOf = ({ width, height }) => ({
  turn: { x: 0, y: -height / 2 - px(STALK_PX) },
  size: { x: width / 2 + px(CORNER_GAP_PX), y: height / 2 + px(CORNER_GAP_PX) },
});

export function covers(prop, point, margin = 0) {
  const { x, y } = onProp(prop, point);
  return Math.abs(x) <= prop.width / 2 + margin && Math.abs(y) <= prop.height / 2 + margin;
}

/** The name of the handle under a pointer. Inside the frame it must be hit exactly, or no finger could move a small prop. */
export function handleAt(prop, pointer) {
  const reach = covers(prop, pointer) ? px(HANDLE_PX) : Math.max(pointer.reach, px(HANDLE_PX + 4));
  return Object.entries(handlesOf(prop)).find(([, handle]) => distance(handle, onProp(prop, pointer)) <= reach)?.[0];
}

/** For each way to drag a prop, its new fields when the pointer has gone from `start` to `to`. */
export const DRAGS = {
  move: ({ x, y }, start, to) => ({ x: x + to.x - start.x, y: y + to.y - start.y }),
  turn(prop, _start, to, snap) {
    const degrees = 90 + (Math.atan2(to.y - prop.y, to.x - prop.x) * 180) / Math.PI;
    const step = snap ? TURN_STEP : 1;
    return { turn: Math.round(degrees / step) * step };
  },
  // The opposite corner stays where it is.
  size(prop, start, to) {
    const [{ width, height }, from, end] = [prop, onProp(prop, start), onProp(prop, to)];
    const along = ((end.x - from.x) * width + (end.y - from.y) * height) / (width ** 2 + height ** 2);
    const growth = Math.max(along, Math.min(0, px(12) / Math.max(width, height) - 1));
    const shift = turned({ x: (width * growth) / 2, y: (height * growth) / 2 }, prop.turn);
    return { x: prop.x + shift.x, y: prop.y + shift.y, width: width * (1 + growth), height: height * (1 + growth) };
  },
};

export function paintFrame(context, prop) {
  const { width, height, locked } = prop;
  const { turn, size } = handlesOf(prop);
  const outline = (colour) => {
    for (const [style, line] of Object.entries({ "#000a": 4, [colour]: 2 })) {
      context.strokeStyle = style;
      context.lineWidth = px(line);
      context.stroke();
    }
  };
  inPlace(context, prop, () => {
    context.beginPath();
    context.rect(-width / 2, -height / 2, width, height);
    if (locked) return outline(COLOURS.white);
    context.moveTo(0, -height / 2);
    context.lineTo(turn.x, turn.y);
    outline(COLOURS.sky);
    context.beginPath();
    context.arc(turn.x, turn.y, px(HANDLE_PX), 0, 7);
    context.rect(size.x - px(HANDLE_PX - 1), size.y - px(HANDLE_PX - 1), px(2 * HANDLE_PX - 2), px(2 * HANDLE_PX - 2));
    context.fillStyle = COLOURS.white;
    context.fill();
    outline(COLOURS.sky);
  });
}
