// How a token looks. It is painted around its centre, and its lettering keeps its size at any zoom.
import { px } from "./camera.js";
import { clamp } from "./geometry.js";
import { scene } from "./records.js";
import { FONT, INK, stage } from "./stage.js";
import { pictures } from "./wire.js";

const TURN = 2 * Math.PI;
const FRIENDS = [205, 180, 265, 30, 230, 305];
// Those who may not know the numbers get only a word, and a ring that says as much.
const BY_WORD = { Unhurt: 1, Hurt: 0.75, "Badly hurt": 0.35, Down: 0 };
const portraits = new Map();

export const radiusOf = (token) => (token.size * scene.cell) / 2;

function healthOf({ meters, health }) {
  return meters.length ? clamp(Math.min(...meters.map(({ value, maximum }) => value / maximum)), 0, 1) : (BY_WORD[health] ?? 1);
}

function colourOf({ id, npc, ally }) {
  if (npc) return ally ? "#55683a" : "#8c2f2a";
  return `hsl(${FRIENDS[[...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % FRIENDS.length]} 52% 34%)`;
}

// Cut round once, since clipping on every frame is slow.
function portraitOf({ id, portrait }) {
  if (portrait && !portraits.has(portrait)) {
    portraits.set(portrait, null);
    const image = Object.assign(new Image(), { src: `${pictures}/characters/${id}/portrait/${portrait}` });
    const cut = () => {
      const context = new OffscreenCanvas(256, 256).getContext("2d");
      context.arc(128, 128, 128, 0, TURN);
      context.clip();
      context.drawImage(image, 0, 0, 256, 256);
      portraits.set(portrait, context.canvas.transferToImageBitmap());
      stage.batchDraw();
    };
    image.decode().then(cut, () => setTimeout(() => portraits.delete(portrait), 5000));
  }
  return portraits.get(portrait);
}

function disc(context, radius, colour, x = 0, y = 0) {
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fillStyle = colour;
  context.fill();
}

function ring(context, radius, colour, width, share = 1, dash = []) {
  context.beginPath();
  context.arc(0, 0, radius, -TURN / 4, TURN * (share - 0.25));
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.stroke();
}

// One font, scaled: setting a new size for each token costs more than the drawing.
function write(context, text, size, colour, y = 0) {
  context.save();
  context.translate(0, y);
  context.scale(size / 16, size / 16);
  context.fillStyle = colour;
  context.fillText(text, 0, 1);
  context.restore();
}

function letter(context) {
  context.font = `600 16px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
}

export function paintFace(context, token, { selected, targeted }) {
  const [outer, health, portrait] = [radiusOf(token) * 0.92, healthOf(token), portraitOf(token)];
  const rim = Math.min(outer * 0.17, scene.cell * 0.11);
  const inner = outer - rim;
  if (token.active) disc(context, outer + rim * 2.2, `${INK.turn}66`);
  if (token.hidden) context.globalAlpha = 0.55;
  disc(context, outer + rim * 0.2, "#0006", 0, rim * 0.5);
  disc(context, outer, "#15191a");
  disc(context, inner, colourOf(token));
  letter(context);
  if (portrait) context.drawImage(portrait, -inner * 0.92, -inner * 0.92, inner * 1.84, inner * 1.84);
  else if (inner > px(5)) write(context, token.initials, inner * (token.initials.length > 2 ? 0.7 : 0.9), INK.white);
  if (health) ring(context, outer - rim / 2, health > 0.5 ? INK.good : health > 0.25 ? INK.turn : INK.bad, rim * 0.6, health);
  else {
    disc(context, inner, "#15191a99");
    write(context, "✕", inner * 1.5, INK.bad);
  }
  context.globalAlpha = 1;
  if (token.conditions.length) {
    disc(context, outer * 0.28, "#15191a", outer * 0.72, -outer * 0.72);
    disc(context, outer * 0.2, INK.secret, outer * 0.72, -outer * 0.72);
  }
  if (token.hidden) ring(context, outer, INK.secret, px(2), 1, [px(4), px(4)]);
  if (token.active) ring(context, outer + rim * 0.6, INK.turn, Math.max(rim * 0.8, px(2)));
  if (selected) {
    ring(context, outer + px(3), "#15191a", px(5));
    ring(context, outer + px(3), INK.white, px(2.5));
  }
  const sights = outer + px(8);
  if (targeted) ring(context, sights, INK.bad, px(3.5), 1, [(sights * TURN) / 6, (sights * TURN) / 12]);
}

function plate(context, text, y, colour, most) {
  const size = px(11.5);
  const widthOf = (words) => (context.measureText(words).width * size) / 16;
  const [full, letters] = [widthOf(text), [...text]];
  if (full > most) text = `${letters.slice(0, Math.max(1, Math.floor((letters.length * most) / full) - 1)).join("").trim()}…`;
  const width = (full > most ? widthOf(text) : full) + px(10);
  context.beginPath();
  context.roundRect(-width / 2, y - px(8), width, px(16), px(8));
  context.fillStyle = INK.plate;
  context.fill();
  write(context, text, size, colour, y);
}

export function paintName(context, token, most) {
  const radius = radiusOf(token);
  letter(context);
  plate(context, token.name, radius + px(6), token.active ? INK.turn : INK.white, most);
  if (token.conditions.length) plate(context, token.conditions.join(", "), radius + px(23), INK.secret, most);
}
