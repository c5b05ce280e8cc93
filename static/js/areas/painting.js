// Draws the areas of effect that lie on the map, and those that people are aiming.
import { _ } from "../core/i18n.js";
import { create } from "../core/page.js";
import { onViewChange, px, view } from "../maps/camera.js";
import { boundsOf, pathOf } from "../maps/geometry.js";
import { addLabel, SIGNAL_TIMEOUT_MS } from "../maps/overlays.js";
import { areas, scene, tokens, watch } from "../maps/records.js";
import { addPainted, COLOURS, groups } from "../maps/stage.js";
import { radiusOf } from "../maps/token-painting.js";

const FIRE = "#ff9a3d";
const hitTester = create("canvas").getContext("2d");
export const covers = ({ outline }, { x, y }) => hitTester.isPointInPath(pathOf(outline, true), x, y, "evenodd");

/** With a dark edge, so that it shows on any picture. */
function stroke(context, path, colour, dashed) {
  context.lineJoin = "round";
  context.setLineDash(dashed ? [px(8), px(6)] : []);
  for (const [style, width] of [
    ["#0009", 4.5],
    [colour, 2.5],
  ]) {
    context.strokeStyle = style;
    context.lineWidth = px(width);
    context.stroke(path);
  }
}

function circle({ x, y }, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** Only the part that it has `reached` past the walls is filled. */
function addArea(group, { outline, reached = outline, aim, inside = [] }, colour, dashed) {
  const [edge, filled] = [pathOf(outline, true), pathOf(reached, true)];
  return addPainted(group, (context) => {
    context.fillStyle = `${colour}3d`;
    context.fill(filled, "evenodd");
    stroke(context, edge, colour, dashed);
    if (aim) stroke(context, circle(aim, px(2)), colour, false);
    for (const token of inside.flatMap((id) => tokens.get(id) ?? [])) {
      stroke(context, circle(token, radiusOf(token) + px(1)), colour, false);
    }
  });
}

function addSize({ outline }, text, colour) {
  const { x, y, width, height } = boundsOf(outline, 0, scene);
  const inView = x < view.x + view.width && x + width > view.x && y < view.y + view.height && y + height > view.y;
  return inView ? [addLabel({ x: x + width / 2, y }, text, colour, 4)] : [];
}

/** By the seat that aims it: its nodes, and the timer that removes them. */
const aims = new Map();
let leftNodes = [];
let pickedId = null;

function destroy(nodes = []) {
  for (const node of nodes) node.destroy();
}

export function hideAim(seat) {
  clearTimeout(aims.get(seat)?.timer);
  destroy(aims.get(seat)?.nodes);
  aims.delete(seat);
}

/** One that is not `placed` yet follows the pointer. */
export function showAim(seat, value, placed = true) {
  hideAim(seat);
  if (!value.aim) return;
  const colour = value.yours ? FIRE : COLOURS.sky;
  const text = value.yours ? value.aim.text : _("{name}: {text}", { name: value.name, text: value.aim.text });
  // Only whoever aims is told what the walls shield, so another's area is not filled at all.
  const nodes = [addArea(groups.paths, { reached: [], ...value }, colour, !placed), ...addSize(value, text, colour)];
  aims.set(seat, { nodes, timer: setTimeout(hideAim, SIGNAL_TIMEOUT_MS, seat) });
}

function showLeft() {
  destroy(leftNodes);
  const shown = scene?.kind === "mood" ? [] : [...areas.values()].filter(({ id }) => id !== pickedId);
  leftNodes = shown.flatMap((area) => {
    const colour = area.hidden ? COLOURS.secret : FIRE;
    const text = area.hidden ? _("Hidden: {area}", { area: area.aim.text }) : area.aim?.text;
    const shape = addArea(groups.areas, area, colour, area.hidden);
    const labels = text ? addSize(area, text, colour) : [];
    for (const label of labels) label.moveTo(groups.areas).scale({ x: px(0.8), y: px(0.8) });
    return [shape, ...labels];
  });
}

/** The area that is picked is drawn as an aim instead. */
export function setPicked(id) {
  if (id === pickedId) return;
  pickedId = id;
  showLeft();
}

let openedId = null;
watch("scene", () => {
  if (scene?.id !== openedId) for (const seat of [...aims.keys()]) hideAim(seat);
  openedId = scene?.id;
});
watch("area scene", showLeft);
onViewChange(() => areas.size && showLeft());
