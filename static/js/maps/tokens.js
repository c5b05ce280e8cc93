// Where each token is drawn: where it is stored, or where someone is dragging it.
import { px, view } from "./camera.js";
import { seatColour } from "./colours.js";
import { distance, nearest, within } from "./geometry.js";
import { scene, tokens, watch } from "./records.js";
import { onSelect, selected, targets } from "./selection.js";
import { addPainted, groups, Konva, pointerLayer, reducedMotion, tokenLayer } from "./stage.js";
import { paintNames, placeNames } from "./token-names.js";
import { paintToken, radiusOf } from "./token-painting.js";

const GLIDE_SECONDS = 0.11;
/** With more tokens selected, their whole names would only cover each other. */
const FEW_SELECTED = 8;
const nodes = new Map();
/** By token id: who drags it (`owner`, which for another person is their seat's id), to which `point`, and `from` which stored record. */
const dragged = new Map();
let hovered = null;

const inView = (node, token) => within(view, node.position(), radiusOf(token) + px(110));
const hasWholeName = ({ id, active }) => active || (selected.size <= FEW_SELECTED && selected.has(id));
export const positionOf = (token) => dragged.get(token.id)?.point ?? { x: token.x, y: token.y };

function addNode(token) {
  const { id } = token;
  const node = addPainted(groups.tokens, (context) => {
    if (!inView(node, tokens.get(id))) return;
    const owner = dragged.get(id)?.owner;
    const dragColour = typeof owner === "string" ? seatColour(owner) : null;
    paintToken(context, tokens.get(id), { selected: selected.has(id), targeted: targets.has(id), dragColour });
  });
  nodes.set(id, node.setAttrs({ id, ...positionOf(token) }));
}

addPainted(groups.names, (context) => {
  const visible = groups.tokens.children
    .map((node) => tokens.get(node.id()))
    .filter((token) => inView(nodes.get(token.id), token));
  const placed = placeNames(visible, hasWholeName, hovered);
  // The canvas has no elements, so this is where the names can be read from.
  groups.names.attrs.placed = placed;
  paintNames(context, placed);
});

// Small tokens lie on large ones, so that they can be picked.
function sortBySize() {
  const sorted = groups.tokens.children.toSorted((a, b) => tokens.get(b.id()).size - tokens.get(a.id()).size);
  for (const [at, node] of sorted.entries()) if (node.index !== at) node.zIndex(at);
}

function moveNode(id, glides) {
  const [node, point] = [nodes.get(id), positionOf(tokens.get(id))];
  const settle = () => {
    if (dragged.has(id) || node.parent === groups.tokens) return;
    node.moveTo(groups.tokens);
    sortBySize();
  };
  node.glide?.destroy();
  node.glide = null;
  glides &&= !reducedMotion.matches && !document.hidden && distance(node.position(), point) > px(1);
  if (glides || dragged.has(id)) node.moveTo(groups.dragged);
  if (glides) node.glide = new Konva.Tween({ node, ...point, duration: GLIDE_SECONDS, onFinish: settle }).play();
  else {
    node.position(point);
    settle();
  }
}

/** Draws tokens at these places, by id, until `owner` releases them. The owner's other tokens go back. */
export function showDragged(owner, places, glides) {
  for (const [id, drag] of dragged) {
    if (drag.owner !== owner || places.has(id)) continue;
    dragged.delete(id);
    moveNode(id, true);
  }
  for (const [id, point] of places) {
    if (!tokens.has(id)) continue;
    dragged.set(id, { owner, point, from: tokens.get(id) });
    moveNode(id, glides);
  }
}

export const releaseDragged = (owner) => showDragged(owner, new Map());

/** A finger may miss a small token by `reach`. */
export function tokenAt(point, reach) {
  const distanceTo = (token) => distance(point, positionOf(token));
  const under = [...tokens.values()].filter((token) => distanceTo(token) <= Math.max(radiusOf(token), reach));
  return nearest(under, (token) => distanceTo(token) + radiusOf(token) * 2 - token.can_move, Infinity);
}

export function hover(id) {
  if (id !== hovered) tokenLayer.batchDraw();
  hovered = id;
}

function redraw() {
  tokenLayer.batchDraw();
  pointerLayer.batchDraw();
}

watch("token", (ids) => {
  for (const id of ids) {
    if (tokens.has(id)) continue;
    nodes.get(id)?.glide?.destroy();
    nodes.get(id)?.destroy();
    nodes.delete(id);
    dragged.delete(id);
  }
  for (const id of ids) if (tokens.has(id) && !nodes.has(id)) addNode(tokens.get(id));
  for (const id of [...ids].filter((id) => tokens.has(id))) {
    if (dragged.has(id) && distance(dragged.get(id).from, tokens.get(id))) dragged.delete(id);
    moveNode(id, true);
  }
  sortBySize();
  redraw();
});
watch("scene", () => {
  for (const part of [tokenLayer, groups.drawings, groups.walls, groups.doorsAndLights]) {
    part.visible(scene?.kind !== "mood");
  }
  redraw();
});
onSelect(redraw);
