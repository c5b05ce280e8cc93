// How a token looks. It is painted around its centre.
import { px } from "./camera.js";
import { clamp } from "./geometry.js";
import { scene } from "./records.js";
import { COLOURS } from "./stage.js";
import { disc, FULL_CIRCLE, paintFace, paintText, ring } from "./token-faces.js";

const BAR_COLOURS = ["#6cb8f0", "#c9a2f5", "#f5f0e0", "#f29ac0", "#5fd9d0"];

export const radiusOf = (token) => (token.size * scene.cell) / 2;
/** The 2 of Bandit 2, or else "". */
export const numberOf = ({ name, npc }) => (npc && name.match(/ (\d{1,4})$/)?.[1]) || "";

const shareOf = ({ value, maximum }) => (maximum > 0 ? clamp(value / maximum, 0, 1) : 0);
const healthColour = (share) => (share > 0.5 ? COLOURS.good : share > 0.25 ? COLOURS.turn : COLOURS.bad);

/** Across the foot of the token, in the sheet's order. Many bars get thinner, so that they never cover a neighbour. */
function paintBars(context, meters, outer) {
  const bars = meters.filter(({ bar }) => bar);
  const [width, height] = [outer * 1.4, outer * Math.min(0.2, 1.2 / bars.length)];
  const edge = height * 0.18;
  for (const [index, meter] of bars.entries()) {
    const [share, top] = [shareOf(meter), outer * 0.75 - (bars.length - index) * height];
    context.fillStyle = "#15191a";
    context.fillRect(-width / 2 - edge, top, width + 2 * edge, height + edge);
    context.fillStyle = meter.vital ? healthColour(share) : BAR_COLOURS[index % BAR_COLOURS.length];
    context.fillRect(-width / 2, top + edge, width * share, height - edge);
  }
}

function paintNumber(context, number, outer) {
  const size = Math.max(outer * 0.46, px(9));
  const [radius, at] = [size * (0.5 + 0.14 * number.length), outer * 0.72];
  disc(context, radius + px(1), "#15191a", at, at);
  disc(context, radius, COLOURS.white, at, at);
  paintText(context, number, size * (number.length > 2 ? 0.75 : 1), "#15191a", at, at);
}

function paintCrosshairs(context, radius) {
  context.beginPath();
  context.arc(0, 0, radius, 0, FULL_CIRCLE);
  for (const [x, y] of [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ]) {
    context.moveTo(x * radius * 0.72, y * radius * 0.72);
    context.lineTo(x * (radius + px(6)), y * (radius + px(6)));
  }
  context.setLineDash([]);
  for (const [colour, width] of Object.entries({ "#15191a": 6, [COLOURS.bad]: 3 })) {
    context.strokeStyle = colour;
    context.lineWidth = px(width);
    context.stroke();
  }
}

/** `dragColour` is that of the other person who is dragging it. */
export function paintToken(context, token, { selected, targeted, dragColour }) {
  const [outer, health] = [radiusOf(token) * 0.92, token.health_share ?? 1];
  const rim = Math.min(outer * 0.17, scene.cell * 0.11);
  const isHurt = health > 0 && health < 1;
  if (token.active) disc(context, outer + rim * 2.2, `${COLOURS.turn}66`);
  if (token.hidden) context.globalAlpha = 0.55;
  if (isHurt) {
    disc(context, outer + rim * 0.2, "#15191a");
    ring(context, outer - rim * 0.35, healthColour(health), rim * 0.7, health);
  }
  const hasPicture = paintFace(context, token, isHurt ? outer - rim : outer);
  if (!health) {
    disc(context, outer, "#15191ab0");
    paintText(context, "✕", outer * 1.25, COLOURS.bad);
  }
  context.globalAlpha = 1;
  if (token.hidden) ring(context, outer + px(1), COLOURS.secret, px(2), 1, [px(4), px(4)]);
  if (token.active) ring(context, outer + rim * 0.6, COLOURS.turn, Math.max(rim * 0.8, px(2)));
  if (selected || dragColour) {
    ring(context, outer + px(3), "#15191a", px(5));
    ring(context, outer + px(3), dragColour ?? COLOURS.white, px(2.5));
  }
  paintBars(context, token.meters, outer);
  if (token.conditions.length) {
    disc(context, outer * 0.28, "#15191a", outer * 0.72, -outer * 0.72);
    disc(context, outer * 0.2, COLOURS.secret, outer * 0.72, -outer * 0.72);
  }
  if (hasPicture && outer > px(8) && numberOf(token)) paintNumber(context, numberOf(token), outer);
  if (targeted) paintCrosshairs(context, outer + px(7));
}
