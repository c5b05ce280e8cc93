// A token's face, as `.face` in base.css has it. Each is painted once for a range of zooms, and then copied.
import { iconUrl } from "../characters/faces.js";
import { px } from "./camera.js";
import { heroColours } from "./colours.js";
import { picturesUrl } from "./server.js";
import { FONT, Konva, stage } from "./stage.js";

export const FULL_CIRCLE = 2 * Math.PI;
const [RETRY_MS, ICON_SIDE, TEETH] = [5000, 512, 12];
/** A face with more pixels across is painted directly: few are in view, and a copy would take much memory. */
const LARGEST_COPY = 384;
/** A copy's half width in radii, which leaves room for the shadow. */
const MARGIN = 1.16;
const MOST_COPIES = 500;
const FOE = { disc: "#251a1b", ink: "#fff", rim: "#4b1715", teeth: "#e2483d" };
const ALLY = { disc: "#f3ead3", ink: "#212121", rim: "#3d5236" };
const pictures = new Map();
const copies = new Map();

/** What `load` gives for a key, or null until it has arrived. */
function loaded(key, load) {
  if (!pictures.has(key)) {
    pictures.set(key, null);
    load(key).then(
      (picture) => {
        pictures.set(key, picture);
        stage.batchDraw();
      },
      () => setTimeout(() => pictures.delete(key), RETRY_MS),
    );
  }
  return pictures.get(key);
}

async function loadPortrait(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

// A path is sharp at any size, whereas browsers differ in how they scale an SVG image on a canvas.
async function loadIcon(name) {
  const response = await fetch(iconUrl(name));
  const svg = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  return new Path2D(svg.querySelector("path").getAttribute("d"));
}

export function disc(context, radius, colour, x = 0, y = 0) {
  context.beginPath();
  context.arc(x, y, radius, 0, FULL_CIRCLE);
  context.fillStyle = colour;
  context.fill();
}

export function ring(context, radius, colour, width, share = 1, dash = []) {
  context.beginPath();
  context.arc(0, 0, radius, -FULL_CIRCLE / 4, FULL_CIRCLE * (share - 0.25));
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.stroke();
}

/** In one font, scaled: setting a new size each time costs more than the drawing. */
export function paintText(context, text, size, colour, x = 0, y = 0) {
  context.save();
  context.font = `700 16px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.translate(x, y);
  context.scale(size / 16, size / 16);
  context.fillStyle = colour;
  context.fillText(text, 0, 1);
  context.restore();
}

function styleOf({ npc, ally, colour }) {
  if (npc) return ally ? ALLY : FOE;
  const { deep, pale } = heroColours(colour);
  return { disc: deep, ink: "#fff", rim: pale };
}

/** Paints a face with a radius of 1. */
function paint(context, token, portrait, icon) {
  const style = styleOf(token);
  disc(context, 1.08, "#0003", 0, 0.07);
  disc(context, 1.03, "#000a", 0, 0.01);
  disc(context, 1, style.rim);
  const step = (0.92 * FULL_CIRCLE) / TEETH;
  if (style === FOE) ring(context, 0.92, FOE.teeth, 0.16, 1, [(step * 2) / 3, step / 3]);
  if (style === ALLY) ring(context, 0.9, ALLY.disc, 0.07);
  const inner = style === ALLY ? 0.8 : 0.86;
  disc(context, inner, style.disc);
  context.save();
  if (portrait) {
    context.clip();
    context.imageSmoothingQuality = "high";
    context.drawImage(portrait, -inner, -inner, 2 * inner, 2 * inner);
  } else if (icon) {
    context.translate(-0.66, -0.66);
    context.scale(1.32 / ICON_SIDE, 1.32 / ICON_SIDE);
    context.fillStyle = style.ink;
    context.fill(icon);
  } else {
    paintText(context, token.initials, token.initials.length > 2 ? 0.6 : 0.8, style.ink);
  }
  context.restore();
}

function copyOf(token, portrait, icon, side) {
  const content = portrait ? `portrait ${token.portrait}` : icon ? `icon ${token.icon}` : token.initials;
  const key = `${token.npc} ${token.ally} ${token.colour} ${token.size} ${content}`;
  if (copies.get(key)?.width !== side) {
    if (copies.size > MOST_COPIES) copies.clear();
    const context = new OffscreenCanvas(side, side).getContext("2d");
    context.setTransform(side / 2 / MARGIN, 0, 0, side / 2 / MARGIN, side / 2, side / 2);
    paint(context, token, portrait, icon);
    copies.get(key)?.close();
    copies.set(key, context.canvas.transferToImageBitmap());
  }
  return copies.get(key);
}

// Copies of a character share a portrait, which is fetched through whichever of them is painted first.
const portraitOf = ({ id, portrait }) =>
  portrait &&
  loaded(`portrait ${portrait}`, () => loadPortrait(`${picturesUrl}/characters/${id}/portrait/${portrait}`));

/** Returns whether it has a picture. If not, it shows the token's initials. */
export function paintFace(context, token, radius) {
  const portrait = portraitOf(token);
  const icon = !portrait && token.icon && loaded(token.icon, loadIcon);
  const pixels = (2 * MARGIN * radius * Konva.pixelRatio) / px(1);
  if (pixels > LARGEST_COPY) {
    context.save();
    context.scale(radius, radius);
    paint(context, token, portrait, icon);
    context.restore();
  } else {
    // The next half power of two, so that a copy is never enlarged and never shrunk enough to flicker.
    const side = Math.ceil(2 ** (Math.ceil(2 * Math.log2(Math.max(pixels, 8))) / 2));
    const half = MARGIN * radius;
    context.drawImage(copyOf(token, portrait, icon, side), -half, -half, 2 * half, 2 * half);
  }
  return Boolean(portrait || icon);
}
