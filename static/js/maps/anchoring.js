// Keeps a card beside what it is about: a token, an area or a prop. It takes the place that hides the least.
import { all, byId, create } from "../core/page.js";
import { pan, view, zoom } from "./camera.js";
import { boundsOf, clamp } from "./geometry.js";
import { doors, scene, tokens } from "./records.js";
import { targets } from "./selection.js";
import { pointerLayer, surface, tokenLayer } from "./stage.js";
import { radiusOf } from "./token-painting.js";
import { positionOf } from "./tokens.js";

const [GAP_PX, EDGE_PX, NAME_PX, CLOSE_PX, MIN_HEIGHT_PX] = [10, 6, 20, 50, 160];
/** What it costs to cover all of each. The last two are for leaving a place, and for a pixel of distance. */
const COSTS = {
  subject: 20000,
  panel: 15000,
  control: 4000,
  important: 2500,
  target: 900,
  token: 300,
  door: 120,
  moving: 60,
  distance: 3,
};
const OTHER_CONTROLS = "#map-tools, #map-zoom, .map-tray, .map-banner, .map-notes button";
const SMALL_PANELS = ".strip, .alerts, .panel.story";

/** The box around some tokens, in the scene, wherever they are being dragged. */
export function boxAround(group) {
  const corners = group.map((token) => {
    const [{ x, y }, radius] = [positionOf(token), radiusOf(token)];
    return [x - radius, y - radius, x + radius, y + radius];
  });
  return boundsOf(corners, 0);
}

/** Like a DOMRect, whose getters are too slow for a map with hundreds of tokens. */
const rect = (x, y, width, height) => ({ x, y, width, height, left: x, top: y, right: x + width, bottom: y + height });

function onScreen({ x, y, width, height }, origin) {
  return rect(origin.x + (x - view.x) * zoom, origin.y + (y - view.y) * zoom, width * zoom, height * zoom);
}

function shareCovered(box, card) {
  const across = Math.min(box.right, card.right) - Math.max(box.left, card.left);
  const down = Math.min(box.bottom, card.bottom) - Math.max(box.top, card.top);
  return across > 0 && down > 0 ? (across * down) / (box.width * box.height) : 0;
}

const gapBetween = (a, b) =>
  Math.hypot(Math.max(0, a.left - b.right, b.left - a.right), Math.max(0, a.top - b.bottom, b.top - a.bottom));

/** The top left corners that a card of this size could have: on each side of the subject, close or some cells away. */
function cornersAround({ left, right, top, bottom }, { width, height }) {
  const tops = [top - GAP_PX, (top + bottom - height) / 2, bottom + GAP_PX - height];
  const lefts = [(left + right - width) / 2, left - GAP_PX, right + GAP_PX - width];
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((cells) => {
    const gap = GAP_PX + cells * scene.cell * zoom;
    return [
      ...[right + gap, left - gap - width].flatMap((x) => tops.map((y) => ({ x, y }))),
      ...[bottom + gap, top - gap - height].flatMap((y) => lefts.map((x) => ({ x, y }))),
    ];
  });
}

/** Each thing in view that a card should not cover, with the cost of covering it. */
function obstacles(room, origin, important) {
  const onMap = [
    ...[...tokens.values()].map((token) => ({
      box: boxAround([token]),
      cost: token === important ? COSTS.important : targets.has(token.id) ? COSTS.target : COSTS.token,
    })),
    ...[...doors.values()].map(({ points }) => ({ box: boundsOf([points], scene.cell / 4), cost: COSTS.door })),
  ].map(({ box, cost }) => ({ box: onScreen(box, origin), cost }));
  const controls = all(OTHER_CONTROLS).map((control) => ({
    box: control.getBoundingClientRect().toJSON(),
    cost: control.id === "map-zoom" ? COSTS.token : COSTS.control,
  }));
  // These lie over the card, so even a sliver of one costs much.
  const panels = all(SMALL_PANELS).map((panel) => ({ box: panel.getBoundingClientRect().toJSON(), cost: COSTS.panel }));
  return [...onMap, ...controls, ...panels].filter(({ box }) => shareCovered(box, room));
}

function union(a, b) {
  const [x, y] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return rect(x, y, Math.max(a.right, b.right) - x, Math.max(a.bottom, b.bottom) - y);
}

/** The part of the map that cards may use, and the `subject` in it: its `own` box and an important token close by. */
function measure({ box = null, important = null }) {
  const parts = [byId("map-controls"), byId("map-clear"), surface];
  const [frame, clear, origin] = parts.map((element) => element.getBoundingClientRect());
  // On a phone held sideways the tools stand at the left.
  const tools = byId("map-tools").getBoundingClientRect();
  const left = Math.max(clear.x, tools.height > tools.width ? tools.right : 0) + EDGE_PX;
  const room = rect(left, clear.y + EDGE_PX, clear.right - EDGE_PX - left, clear.height - 2 * EDGE_PX);
  const own = box ? onScreen(box, origin) : rect(room.x + room.width / 2, room.bottom - 50, 1, 30);
  const other = box && important && onScreen(boxAround([important]), origin);
  const { x, y, width, height } = other && gapBetween(own, other) < CLOSE_PX ? union(own, other) : own;
  return { frame, origin, room, subject: rect(x, y, width, height + NAME_PX), own, other };
}

/** The heights that are free above and below the subject. Null if the card belongs at its side. */
function heightsAround(card, { subject, room }) {
  const beside = Math.max(subject.left - room.left, room.right - subject.right);
  if (room.width > room.height || beside > card.offsetWidth + GAP_PX) return null;
  const top = document.querySelector(".map-top").getBoundingClientRect().bottom;
  const bottom = byId("map-zoom").getBoundingClientRect().top;
  return { above: subject.top - top - GAP_PX - EDGE_PX, below: bottom - subject.bottom - GAP_PX - EDGE_PX };
}

/** The same around the subject and all targets, if panning could fit the card there. */
function heightsAroundTargets(card, { subject, room, origin }) {
  const aimed = [...targets].flatMap((id) => tokens.get(id) ?? []);
  const whole = aimed.length > 1 && union(subject, onScreen(boxAround(aimed), origin));
  const free = whole && heightsAround(card, { subject: whole, room });
  return free && free.above + free.below > card.scrollHeight + CLOSE_PX ? free : null;
}

/** How far to pan so that the larger of the lengths `before` and `after` the subject holds what is `needed`.
 * Some ground stays in view on the other side. */
function panFor(needed, before, after) {
  const by = Math.max(0, Math.min(needed - Math.max(before, after), Math.min(before, after) - CLOSE_PX));
  return before > after ? -by : by;
}

/** How far to pan sideways if the card covers the subject or the important token. */
function panAside(card, { room, subject, other }) {
  const both = other && shareCovered(other, room) ? union(subject, other) : subject;
  const spot = card.getBoundingClientRect();
  if (![subject, other].some((box) => box && shareCovered(box, spot))) return 0;
  return panFor(spot.width + 2 * GAP_PX, both.left - room.left, room.right - both.right);
}

/** Stretches the `line` from a card to the edge of its subject. All are in the pixels of the map's canvas. */
function drawLine(line, card, subject) {
  const to = { x: subject.x + subject.width / 2, y: subject.y + subject.height / 2 };
  const from = { x: clamp(to.x, card.left, card.right), y: clamp(to.y, card.top, card.bottom) };
  // A token's name is under it.
  const margin = Math.min(subject.width, subject.height) / 2 + (from.y > subject.bottom ? NAME_PX : 0);
  const length = Math.hypot(to.x - from.x, to.y - from.y) - margin;
  line.style.width = `${Math.max(0, Math.round(length))}px`;
  line.style.translate = `${from.x}px ${from.y}px`;
  line.style.rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
}

/**
 * Keeps the card with this id placed while it shows. `subjectOf` gives a `box` of the scene, a `key` that changes with
 * the subject, and an `important` token to leave clear. While it gives nothing, the card is at the bottom of the map.
 */
export function anchor(id, subjectOf) {
  let last = { key: null, choice: 0 };
  let observed = null;
  const sizes = new ResizeObserver(() => requestAnimationFrame(place));
  const shownCard = () => (scene && byId(id)?.offsetParent ? byId(id) : null);

  const line = create("div", { className: "map-card-line" });
  surface.after(line);

  function place() {
    const card = shownCard();
    // By its width, since a changed attribute would restyle the page in each frame.
    line.style.width = "0";
    if (!card) return;
    if (card !== observed) for (const element of [card, byId("map-clear")]) sizes.observe(element);
    observed = card;
    const about = subjectOf() || {};
    const { frame, origin, room, subject, own } = measure(about);
    const free = heightsAround(card, { subject, room });
    const tallest = free ? clamp(Math.max(free.above, free.below), MIN_HEIGHT_PX, room.height) : room.height;
    card.style.maxHeight = `${Math.floor(tallest)}px`;
    const size = { width: card.offsetWidth, height: card.offsetHeight };
    // During a drag the card is faded, so it only keeps up, which spares each frame the search.
    const keepsUp = "dragging" in surface.dataset && last.key === about.key;
    const avoided = keepsUp ? [] : [{ box: subject, cost: COSTS.subject }, ...obstacles(room, origin, about.important)];
    const places = cornersAround(subject, size).map(({ x, y }, choice) => {
      const left = clamp(x, room.left, room.right - size.width);
      const spot = rect(left, clamp(y, room.top, room.bottom - size.height), size.width, size.height);
      const covering = avoided.reduce((sum, each) => sum + each.cost * Math.sqrt(shareCovered(each.box, spot)), 0);
      const moving = last.key === about.key && last.choice === choice ? 0 : COSTS.moving;
      return { spot, choice, cost: covering + moving + COSTS.distance * gapBetween(spot, own) };
    });
    const cheapest = places.reduce((best, each) => (each.cost < best.cost - 1 ? each : best));
    const { spot, choice } = keepsUp ? places[last.choice] : cheapest;
    last = { key: about.key, choice };
    card.style.translate = `${Math.round(spot.x - frame.x)}px ${Math.round(spot.y - frame.y)}px`;
    if (!about.box || keepsUp) return;
    const onCanvas = rect(spot.x - origin.x, spot.y - origin.y, spot.width, spot.height);
    drawLine(line, onCanvas, onScreen(about.box, { x: 0, y: 0 }));
  }

  /** Pans a small map if the card would otherwise scroll, or cover what matters most. */
  function makeRoom() {
    const [card, about] = [shownCard(), shownCard() && subjectOf()];
    if (!about || "dragging" in surface.dataset) return;
    const measured = measure(about);
    const free = heightsAroundTargets(card, measured) ?? heightsAround(card, measured);
    const [dx, dy] = free
      ? [0, panFor(card.scrollHeight + NAME_PX, free.above, free.below)]
      : [panAside(card, measured), 0];
    if (dx || dy) pan(dx, dy);
    place();
  }

  // A drag that ends where it is redraws nothing.
  document.addEventListener("pointerup", () => "dragging" in surface.dataset && requestAnimationFrame(place), true);
  // Every pan, zoom, move and drag redraws one of these.
  for (const layer of [tokenLayer, pointerLayer]) layer.on("draw", place);
  return { place, makeRoom };
}
