// Tokens' names. They keep one size on the screen, and each takes a place and a form that covers no other token or name.
// Lengths here are in the screen's pixels.
import { view, zoom } from "./camera.js";
import { shortened } from "./short-names.js";
import { COLOURS, FONT, Konva } from "./stage.js";
import { numberOf, radiusOf } from "./token-painting.js";

const NAME_FONT = `600 12px ${FONT}`;
const [LINE, PADDING, WIDEST, NARROW] = [14, 5, 170, 64];
/** A name could not be told from its neighbour's beside a token with a smaller radius. */
const SMALLEST_RADIUS = 3;
/** Below this radius a long name would span several cells, so the short one is tried first. */
const SMALL_RADIUS = 12;
const [BUCKET, MOST_KEPT] = [48, 1000];
const ruler = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: NAME_FONT });
const kept = new Map();

/** Breaks at spaces, though not before a number, and inside a word only if it is wider than any name may be. */
function wrapped(text, width) {
  const widthOf = (words) => ruler.measureText(words.trim()).width;
  const words = text.split(/(?<=\s)(?!\d+$)/);
  const lines = [""];
  for (const piece of words.flatMap((word) => (widthOf(word) > WIDEST ? [...word] : [word]))) {
    if (lines.at(-1) && widthOf(lines.at(-1) + piece) > width) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trim());
}

function label(name, conditions = "", wrapAt = WIDEST) {
  const names = wrapped(name, wrapAt);
  const lines = conditions ? [...names, ...wrapped(conditions, WIDEST)] : names;
  const width = Math.ceil(Math.max(...lines.map((line) => ruler.measureText(line).width))) + 2 * PADDING;
  return { lines, nameLines: names.length, width, height: lines.length * LINE + 2, pictures: {} };
}

/** A token's labels. They are kept by their text, since measuring it is most of the work. */
function labelsOf(token) {
  const conditions = token.conditions.join(", ");
  const key = `${token.npc} ${token.name}\n${conditions}`;
  if (!kept.has(key)) {
    if (kept.size > MOST_KEPT) kept.clear();
    const [whole, short] = [label(token.name, conditions), shortened(token, numberOf(token))];
    const brief = short === token.name ? [] : [label(short)];
    const plain = conditions ? [label(token.name)] : [];
    const narrow = [label(token.name, "", NARROW)].filter(({ lines }) => lines.length === 2);
    const few = ({ lines }) => lines.length < 3;
    kept.set(key, { whole, short, brief, full: [whole, ...plain].filter(few), narrow });
  }
  return kept.get(key);
}

/** The boxes that are taken, filed by the squares that they touch. */
class Space {
  #buckets = new Map();

  #bucketsOf({ x, y, width, height }) {
    const found = [];
    for (let column = Math.floor(x / BUCKET); column * BUCKET < x + width; column++) {
      for (let row = Math.floor(y / BUCKET); row * BUCKET < y + height; row++) {
        const key = column * 4096 + row;
        found.push(this.#buckets.get(key) ?? this.#buckets.set(key, []).get(key));
      }
    }
    return found;
  }

  take(box) {
    for (const bucket of this.#bucketsOf(box)) bucket.push(box);
  }

  isFree({ x, y, width, height }, token) {
    const overlaps = (box) =>
      box.token !== token && box.x < x + width && x < box.x + box.width && box.y < y + height && y < box.y + box.height;
    return !this.#bucketsOf({ x, y, width, height }).some((bucket) => bucket.some(overlaps));
  }
}

/** The places for a label, best first: under its token, over it, shifted along either, and beside it. */
const PLACES = [
  { down: 1 },
  { down: -1 },
  ...[1, -1].flatMap((down) => [1, -1].map((shift) => ({ down, shift }))),
  { across: 1 },
  { across: -1 },
];

function boxAt({ x, y, radius }, label, { across = 0, down = 0, shift = 0 }) {
  const { width, height } = label;
  return {
    label,
    x: x - width / 2 + across * (radius + width / 2) + shift * Math.max(0, width / 2 - radius),
    y: y - height / 2 + down * (radius + height / 2),
    width,
    height,
  };
}

function freeBox(space, spot, labels) {
  for (const place of PLACES) {
    for (const label of labels) {
      const box = boxAt(spot, label, place);
      if (space.isFree(box, spot.token)) return box;
    }
  }
}

/**
 * Where each name goes. Those for which `isWhole` holds always get their whole name, and choose first.
 * `hovered` gets its whole name on top of the others, so that no name moves as the pointer passes.
 */
export function placeNames(tokens, isWhole, hovered) {
  const [space, shortNames] = [new Space(), new Map()];
  const spots = tokens.map((token) => {
    const [x, y, radius] = [(token.x - view.x) * zoom, (token.y - view.y) * zoom, radiusOf(token) * zoom];
    const labels = labelsOf(token);
    // A name may touch a rim. A token that fills the screen takes no more of it than that.
    const half = Math.min(radius * 0.78, 20 * BUCKET);
    space.take({ token, x: x - half, y: y - half, width: 2 * half, height: 2 * half });
    shortNames.set(labels.short, shortNames.has(labels.short));
    return { token, x, y, radius, labels, rank: isWhole(token) ? 0 : token.npc ? 2 : 1, box: null };
  });
  for (const spot of spots.sort((a, b) => a.rank - b.rank)) {
    const { whole, short, brief, full, narrow } = spot.labels;
    const shorter = shortNames.get(short) ? narrow : brief;
    const forms = spot.radius < SMALL_RADIUS ? [...shorter, ...full] : [...full, ...shorter];
    if (spot.rank === 0) spot.box = freeBox(space, spot, [whole]) ?? boxAt(spot, whole, PLACES[0]);
    else if (spot.radius >= SMALLEST_RADIUS) spot.box = freeBox(space, spot, forms);
    if (spot.box) space.take(spot.box);
  }
  const top = spots.find((spot) => spot.token.id === hovered);
  if (top && top.box?.label !== top.labels.whole) top.box = boxAt(top, top.labels.whole, PLACES[0]);
  const inOrder = [...spots.filter((spot) => spot !== top).reverse(), ...(top ? [top] : [])];
  return inOrder.filter((spot) => spot.box).map(({ token, box }) => ({ ...box, token }));
}

function pictureOf({ lines, nameLines, width, height }, active) {
  const ratio = Konva.pixelRatio;
  const context = new OffscreenCanvas(Math.ceil(width * ratio), Math.ceil(height * ratio)).getContext("2d");
  context.scale(ratio, ratio);
  context.roundRect(0, 0, width, height, 7);
  context.fillStyle = active ? COLOURS.turn : COLOURS.plate;
  context.fill();
  Object.assign(context, { font: NAME_FONT, textAlign: "center" });
  for (const [at, line] of lines.entries()) {
    context.fillStyle = active ? COLOURS.night : at < nameLines ? COLOURS.white : COLOURS.secret;
    context.fillText(line, width / 2, (at + 1) * LINE - 2);
  }
  return context.canvas.transferToImageBitmap();
}

/** Each is copied to whole pixels of the canvas, which keeps its text sharp. */
export function paintNames(context, placed) {
  const ratio = Konva.pixelRatio;
  context.save();
  context.setTransform(1, 0, 0, 1, 0, 0);
  for (const { token, label, x, y } of placed) {
    label.pictures[token.active] ??= pictureOf(label, token.active);
    context.drawImage(label.pictures[token.active], Math.round(x * ratio), Math.round(y * ratio));
  }
  context.restore();
}
