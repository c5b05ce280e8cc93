// Where each token is drawn: where it is stored, or where someone is carrying it.
import { px, view } from "./camera.js";
import { paintFace, paintName, radiusOf } from "./face.js";
import { distance, nearest, within } from "./geometry.js";
import { scene, tokens, watch } from "./records.js";
import { onSelect, selected, targets } from "./selection.js";
import { calm, Konva, live, painted, parts, pieces } from "./stage.js";

const GLIDE_SECONDS = 0.11;
const nodes = new Map();
/** By token: who has it in hand, where, and where it is stored. */
const carried = new Map();
let hovered = null;

const inView = (node, token) => within(view, node.position(), radiusOf(token) + px(110));
const alone = (id) => id === hovered || (selected.size === 1 && selected.has(id));
export const positionOf = (token) => carried.get(token.id)?.point ?? { x: token.x, y: token.y };

function make(token) {
  const { id } = token;
  const node = painted(parts.tokens, (context) => {
    if (inView(node, tokens.get(id))) paintFace(context, tokens.get(id), { selected: selected.has(id), targeted: targets.has(id) });
  });
  nodes.set(id, node.setAttrs({ id, ...positionOf(token) }));
}

/** How wide a name may be. In a crowd it would cover a neighbour, so only one that is singled out gets it there. */
function roomForName(token, others) {
  const radius = radiusOf(token);
  if (alone(token.id)) return px(220);
  if (radius < px(20)) return 0;
  const meets = (dx, dy) => others.some((other) => other !== token && Math.max(Math.abs(other.x - token.x - dx), Math.abs(other.y - token.y - dy)) < radiusOf(other));
  if (meets(0, radius + px(8))) return 0;
  return meets(-2 * radius, 0) || meets(2 * radius, 0) ? 2 * radius - px(8) : 3.6 * radius;
}

painted(parts.names, (context) => {
  const standing = parts.tokens.children.map((node) => tokens.get(node.id())).filter((token) => inView(nodes.get(token.id), token));
  for (const token of standing.sort((a, b) => alone(a.id) - alone(b.id))) {
    const room = roomForName(token, standing);
    if (!room) continue;
    context.save();
    context.translate(token.x, token.y);
    paintName(context, token, room);
    context.restore();
  }
});

// Small tokens lie on large ones, so that they can be picked.
function stack() {
  parts.tokens.children.toSorted((a, b) => tokens.get(b.id()).size - tokens.get(a.id()).size).forEach((node, at) => node.index !== at && node.zIndex(at));
}

function place(id, glides) {
  const [node, point] = [nodes.get(id), positionOf(tokens.get(id))];
  const settle = () => {
    if (carried.has(id) || node.parent === parts.tokens) return;
    node.moveTo(parts.tokens);
    stack();
  };
  node.glide?.destroy();
  node.glide = null;
  glides &&= !calm.matches && !document.hidden && distance(node.position(), point) > px(1);
  if (glides || carried.has(id)) node.moveTo(parts.carried);
  if (glides) node.glide = new Konva.Tween({ node, ...point, duration: GLIDE_SECONDS, onFinish: settle }).play();
  else {
    node.position(point);
    settle();
  }
}

/** Show tokens at these places, by id, until `hand` lets go. Whatever else it held goes back. */
export function carry(hand, places, glides) {
  for (const [id, hold] of carried) {
    if (hold.hand !== hand || places.has(id)) continue;
    carried.delete(id);
    place(id, true);
  }
  for (const [id, point] of places) {
    if (!tokens.has(id)) continue;
    carried.set(id, { hand, point, from: tokens.get(id) });
    place(id, glides);
  }
}

export const letGo = (hand) => carry(hand, new Map());

/** A finger may miss a small token by `reach`. */
export function tokenAt(point, reach) {
  const far = (token) => distance(point, positionOf(token));
  const under = [...tokens.values()].filter((token) => far(token) <= Math.max(radiusOf(token), reach));
  return nearest(under, (token) => far(token) + radiusOf(token) * 2 - token.can_move, Infinity);
}

export function hover(id) {
  if (id !== hovered) pieces.batchDraw();
  hovered = id;
}

function redraw() {
  pieces.batchDraw();
  live.batchDraw();
}

watch("token", (ids) => {
  for (const id of ids) {
    if (tokens.has(id)) continue;
    nodes.get(id)?.glide?.destroy();
    nodes.get(id)?.destroy();
    nodes.delete(id);
    carried.delete(id);
  }
  for (const id of ids) if (tokens.has(id) && !nodes.has(id)) make(tokens.get(id));
  for (const id of [...ids].filter((id) => tokens.has(id))) {
    if (carried.has(id) && distance(carried.get(id).from, tokens.get(id))) carried.delete(id);
    place(id, true);
  }
  stack();
  redraw();
});
watch("scene", () => {
  for (const part of [pieces, parts.drawings, parts.walls, parts.fixtures]) part.visible(scene?.kind !== "mood");
  redraw();
});
onSelect(redraw);
