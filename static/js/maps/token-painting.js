// How a token looks. It is painted around its centre, and its lettering keeps its size at any zoom.
import { px } from "./camera.js";
import { clamp } from "./geometry.js";
import { scene } from "./records.js";
import { picturesUrl } from "./server.js";
import { COLOURS, FONT, stage } from "./stage.js";

const FULL_CIRCLE = 2 * Math.PI;
const HERO_HUES = [205, 180, 265, 30, 230, 305];
// A viewer who may not know the numbers gets a ring by `health_level`: down, badly hurt, hurt or unhurt.
const RING_BY_LEVEL = [0, 0.35, 0.75, 1];
const BAR_COLOURS = ["#6cb8f0", "#c9a2f5", "#f5f0e0", "#f29ac0", "#5fd9d0"];
const portraits = new Map();

export const radiusOf = (token) => (token.size * scene.cell) / 2;

const shareOf = ({ value, maximum }) => (maximum > 0 ? clamp(value / maximum, 0, 1) : 0);
const levelOf = (share) => (share >= 1 ? 3 : Math.ceil(share * 2));
const healthColour = (share) => (share > 0.5 ? COLOURS.good : share > 0.25 ? COLOURS.turn : COLOURS.bad);

/** The lowest vital meter's share. If that one is not among the token's meters, `health_level` stands in for it. */
export function healthOf({ meters, health_level }) {
  const share = Math.min(1, ...meters.filter(({ vital }) => vital !== false).map(shareOf));
  return levelOf(share) === health_level ? share : RING_BY_LEVEL[health_level];
}

function colourOf({ id, npc, ally }) {
  if (npc) return ally ? "#55683a" : "#8c2f2a";
  return `hsl(${HERO_HUES[[...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % HERO_HUES.length]} 52% 34%)`;
}

// Cropped to a circle once, since clipping on every frame is slow.
function portraitOf({ id, portrait }) {
  if (portrait && !portraits.has(portrait)) {
    portraits.set(portrait, null);
    const image = Object.assign(new Image(), { src: `${picturesUrl}/characters/${id}/portrait/${portrait}` });
    const crop = () => {
      const context = new OffscreenCanvas(256, 256).getContext("2d");
      context.arc(128, 128, 128, 0, FULL_CIRCLE);
      context.clip();
      context.drawImage(image, 0, 0, 256, 256);
      portraits.set(portrait, context.canvas.transferToImageBitmap());
      stage.batchDraw();
    };
    image.decode().then(crop, () => setTimeout(() => portraits.delete(portrait), 5000));
  }
  return portraits.get(portrait);
}

function disc(context, radius, colour, x = 0, y = 0) {
  context.beginPath();
  context.arc(x, y, radius, 0, FULL_CIRCLE);
  context.fillStyle = colour;
  context.fill();
}

function ring(context, radius, colour, width, share = 1, dash = []) {
  context.beginPath();
  context.arc(0, 0, radius, -FULL_CIRCLE / 4, FULL_CIRCLE * (share - 0.25));
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.stroke();
}

// One font, scaled: setting a new size for each token costs more than the drawing.
function paintText(context, text, size, colour, y = 0) {
  context.save();
  context.translate(0, y);
  context.scale(size / 16, size / 16);
  context.fillStyle = colour;
  context.fillText(text, 0, 1);
  context.restore();
}

function setFont(context) {
  context.font = `600 16px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
}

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

export function paintToken(context, token, { selected, targeted }) {
  const [outer, health, portrait] = [radiusOf(token) * 0.92, healthOf(token), portraitOf(token)];
  const rim = Math.min(outer * 0.17, scene.cell * 0.11);
  const inner = outer - rim;
  if (token.active) disc(context, outer + rim * 2.2, `${COLOURS.turn}66`);
  if (token.hidden) context.globalAlpha = 0.55;
  disc(context, outer + rim * 0.2, "#0006", 0, rim * 0.5);
  disc(context, outer, "#15191a");
  disc(context, inner, colourOf(token));
  setFont(context);
  if (portrait) context.drawImage(portrait, -inner * 0.92, -inner * 0.92, inner * 1.84, inner * 1.84);
  else if (inner > px(5)) {
    paintText(context, token.initials, inner * (token.initials.length > 2 ? 0.7 : 0.9), COLOURS.white);
  }
  if (health) {
    ring(context, outer - rim / 2, healthColour(health), rim * 0.6, health);
  } else {
    disc(context, inner, "#15191a99");
    paintText(context, "✕", inner * 1.5, COLOURS.bad);
  }
  context.globalAlpha = 1;
  if (token.conditions.length) {
    disc(context, outer * 0.28, "#15191a", outer * 0.72, -outer * 0.72);
    disc(context, outer * 0.2, COLOURS.secret, outer * 0.72, -outer * 0.72);
  }
  if (token.hidden) ring(context, outer, COLOURS.secret, px(2), 1, [px(4), px(4)]);
  if (token.active) ring(context, outer + rim * 0.6, COLOURS.turn, Math.max(rim * 0.8, px(2)));
  if (selected) {
    ring(context, outer + px(3), "#15191a", px(5));
    ring(context, outer + px(3), COLOURS.white, px(2.5));
  }
  paintBars(context, token.meters, outer);
  const targetRadius = outer + px(8);
  const dash = (targetRadius * FULL_CIRCLE) / 6;
  if (targeted) ring(context, targetRadius, COLOURS.bad, px(3.5), 1, [dash, dash / 2]);
}

function paintLabel(context, text, y, colour, maxWidth) {
  const size = px(11.5);
  const widthOf = (words) => (context.measureText(words).width * size) / 16;
  const [full, letters] = [widthOf(text), [...text]];
  const fitting = Math.max(1, Math.floor((letters.length * maxWidth) / full) - 1);
  if (full > maxWidth) text = `${letters.slice(0, fitting).join("").trim()}…`;
  const width = (full > maxWidth ? widthOf(text) : full) + px(10);
  context.beginPath();
  context.roundRect(-width / 2, y - px(8), width, px(16), px(8));
  context.fillStyle = COLOURS.plate;
  context.fill();
  paintText(context, text, size, colour, y);
}

export function paintName(context, token, maxWidth) {
  const radius = radiusOf(token);
  setFont(context);
  paintLabel(context, token.name, radius + px(6), token.active ? COLOURS.turn : COLOURS.white, maxWidth);
  if (token.conditions.length) {
    paintLabel(context, token.conditions.join(", "), radius + px(23), COLOURS.secret, maxWidth);
  }
}
