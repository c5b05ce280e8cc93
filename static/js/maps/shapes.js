// Making a shape with a pointer, for drawings, fog, walls and hindering ground.
// It is drawn here until the server has it.
import { px } from "./camera.js";
import { boxOf, distance, flatten, midpoint, thinned } from "./geometry.js";
import { groups, Konva } from "./stage.js";

const MAX_POINTS = 500;

/** The outline of a `brush`, `line`, `rect`, `ellipse` or `polygon`, which can be redrawn through other points. */
export function addOutline(shape, { colour, width = px(2), opacity = 1, fill = "" }) {
  const line = {
    stroke: colour,
    strokeWidth: width,
    opacity,
    lineCap: "round",
    lineJoin: "round",
    perfectDrawEnabled: false,
  };
  const Shape = { rect: Konva.Rect, ellipse: Konva.Ellipse }[shape] ?? Konva.Line;
  const node = new Shape({ ...line, fill, closed: shape === "polygon" });
  groups.paths.add(node);
  return {
    remove: () => node.destroy(),
    setPoints(points) {
      const box = boxOf(points[0], points.at(-1));
      if (shape === "rect") node.setAttrs(box);
      else if (shape === "ellipse") {
        node.setAttrs({ ...midpoint(points[0], points.at(-1)), radiusX: box.width / 2, radiusY: box.height / 2 });
      } else node.points(flatten(points.length > 1 ? points : [points[0], { x: points[0].x + 0.1, y: points[0].y }]));
    },
  };
}

/** A tool that makes shapes.
 * `plan()` gives the `shape`, its `style`, how to `snap` a point, and how to `save` the points. */
export function shapeTool(plan) {
  /** The shape that is being tapped out. @type {ReturnType<typeof begin>} */
  let tapped = null;

  function begin() {
    const { shape, style, save, snap = (point) => point } = plan();
    const drawn = addOutline(shape, style);
    const done = (points) => Promise.resolve(save(flatten(thinned(points, MAX_POINTS)))).then(drawn.remove);
    return { shape, snap, drawn, done, points: [] };
  }

  function cancel() {
    const was = tapped;
    tapped = null;
    was?.drawn.remove();
    return Boolean(was);
  }

  function finish() {
    if (!tapped || tapped.points.length < (tapped.shape === "polygon" ? 3 : 2)) return cancel();
    tapped.drawn.setPoints(tapped.points);
    tapped.done(tapped.points);
    tapped = null;
  }

  return {
    cancel,
    finish,
    drag(start) {
      if (tapped) return null;
      const { shape, snap, drawn, done } = begin();
      const points = [snap(start)];
      return {
        move(point) {
          if (!["brush", "polygon"].includes(shape)) points[1] = snap(point);
          else if (distance(points.at(-1), point) > px(4)) points.push(point);
          drawn.setPoints(points);
        },
        drop: () =>
          points.length > (shape === "polygon" ? 2 : 1) && points.some((point) => distance(point, points[0]))
            ? done(points)
            : drawn.remove(),
        cancel: drawn.remove,
      };
    },
    /** Any shape can be made by taps in place of a drag.
     * Tapping the last corner again ends it, and the first closes it. */
    tap(touch) {
      tapped ??= begin();
      const { shape, points, snap, drawn } = tapped;
      const near = (point) => point && distance(point, touch) < touch.reach;
      const point = snap(touch);
      if (near(points.at(-1)) || (points.length && !distance(points.at(-1), point))) return finish();
      const closes = points.length > 2 && near(points[0]);
      points.push(closes ? points[0] : shape === "brush" ? touch : point);
      if (shape === "brush") points.push({ x: touch.x + 0.1, y: touch.y });
      drawn.setPoints(points);
      if (closes || (points.length === 2 && !["polygon", "chain"].includes(shape))) finish();
    },
    hover(point) {
      tapped?.drawn.setPoints([...tapped.points, tapped.snap(point)]);
    },
  };
}

/** A tool that erases whatever `itemAt` finds under the pointer, in one command. */
export function eraserTool(itemAt, erase) {
  return {
    tap(point) {
      const found = itemAt(point, point.reach);
      if (found) erase([found.id]);
    },
    drag(start) {
      const [ids, points] = [new Set(), [start]];
      const drawn = addOutline("brush", { colour: "#ff6b61", width: start.reach * 2, opacity: 0.4 });
      return {
        move(to) {
          const from = points.at(-1);
          const steps = Math.ceil(distance(from, to) / start.reach) || 1;
          for (let step = 0; step <= steps; step++) {
            const found = itemAt(
              { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps },
              start.reach,
            );
            if (found) ids.add(found.id);
          }
          points.push(to);
          drawn.setPoints(points);
        },
        drop: () => Promise.resolve(ids.size && erase([...ids])).then(drawn.remove),
        cancel: drawn.remove,
      };
    },
  };
}

/** Combines several tools into one. `pick()` gives the one that is chosen in the tray. */
export function combineTools(pick, all) {
  const pass = (name) => (point) => pick()[name]?.(point);
  const cancel = () => all.map((each) => each.cancel?.()).some(Boolean);
  return { tap: pass("tap"), drag: pass("drag"), hover: pass("hover"), finish: pass("finish"), cancel };
}
