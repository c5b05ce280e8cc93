// Making a shape with a pointer, for drawings, fog, walls and hindering ground. It shows until the server has it.
import { px } from "./camera.js";
import { between, boxOf, distance, flat, thinned } from "./geometry.js";
import { Konva, parts } from "./stage.js";

const MOST_POINTS = 500;

/** The outline of a `brush`, `line`, `rect`, `ellipse` or `polygon`, which can be redrawn through other points. */
export function outline(shape, { colour, width = px(2), opacity = 1, fill }) {
  const style = { stroke: colour, strokeWidth: width, opacity, lineCap: "round", lineJoin: "round", perfectDrawEnabled: false };
  const Shape = { rect: Konva.Rect, ellipse: Konva.Ellipse }[shape] ?? Konva.Line;
  const node = new Shape({ ...style, fill, closed: shape === "polygon" });
  parts.ways.add(node);
  return {
    remove: () => node.destroy(),
    through(points) {
      const box = boxOf(points[0], points.at(-1));
      if (shape === "rect") node.setAttrs(box);
      else if (shape === "ellipse") node.setAttrs({ ...between(points[0], points.at(-1)), radiusX: box.width / 2, radiusY: box.height / 2 });
      else node.points(flat(points.length > 1 ? points : [points[0], { x: points[0].x + 0.1, y: points[0].y }]));
    },
  };
}

/** The parts of a tool that makes shapes. `plan()` gives the `shape`, its `look`, where a point lands, and how to `keep` it. */
export function sketching(plan) {
  let taps = null;

  function begin() {
    const { shape, look, keep, land = (point) => point } = plan();
    const drawn = outline(shape, look);
    const done = (points) => Promise.resolve(keep(flat(thinned(points, MOST_POINTS)))).then(drawn.remove);
    return { shape, land, drawn, done, points: [] };
  }

  function cancel() {
    const was = taps;
    taps = null;
    was?.drawn.remove();
    return Boolean(was);
  }

  function finish() {
    if (!taps || taps.points.length < (taps.shape === "polygon" ? 3 : 2)) return cancel();
    taps.drawn.through(taps.points);
    taps.done(taps.points);
    taps = null;
  }

  return {
    cancel,
    finish,
    drag(start) {
      if (taps) return null;
      const { shape, land, drawn, done } = begin();
      const points = [land(start)];
      return {
        move(point) {
          if (!["brush", "polygon"].includes(shape)) points[1] = land(point);
          else if (distance(points.at(-1), point) > px(4)) points.push(point);
          drawn.through(points);
        },
        drop: () => (points.length > (shape === "polygon" ? 2 : 1) && points.some((point) => distance(point, points[0])) ? done(points) : drawn.remove()),
        cancel: drawn.remove,
      };
    },
    /** Whatever can be dragged out can be tapped out. Tapping the last corner again ends it, and the first closes it. */
    tap(touch) {
      taps ??= begin();
      const { shape, points, land, drawn } = taps;
      const near = (point) => point && distance(point, touch) < touch.reach;
      const point = land(touch);
      if (near(points.at(-1)) || (points.length && !distance(points.at(-1), point))) return finish();
      const closes = points.length > 2 && near(points[0]);
      points.push(closes ? points[0] : shape === "brush" ? touch : point);
      if (shape === "brush") points.push({ x: touch.x + 0.1, y: touch.y });
      drawn.through(points);
      if (closes || (points.length === 2 && !["polygon", "chain"].includes(shape))) finish();
    },
    hover(point) {
      taps?.drawn.through([...taps.points, taps.land(point)]);
    },
  };
}

/** Rubbing out whatever `at` finds under a pointer, in one command. */
export function erasing(at, erase) {
  return {
    tap(point) {
      const found = at(point, point.reach);
      if (found) erase([found.id]);
    },
    drag(start) {
      const [ids, points] = [new Set(), [start]];
      const drawn = outline("brush", { colour: "#ff6b61", width: start.reach * 2, opacity: 0.4 });
      return {
        move(to) {
          const from = points.at(-1);
          const steps = Math.ceil(distance(from, to) / start.reach) || 1;
          for (let step = 0; step <= steps; step++) {
            const found = at({ x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps }, start.reach);
            if (found) ids.add(found.id);
          }
          points.push(to);
          drawn.through(points);
        },
        drop: () => Promise.resolve(ids.size && erase([...ids])).then(drawn.remove),
        cancel: drawn.remove,
      };
    },
  };
}

/** One tool made of several, of which `pick()` gives the one that the tray asks for. */
export function byMode(pick, all) {
  const pass = (name) => (point) => pick()[name]?.(point);
  const cancel = () => all.map((each) => each.cancel?.()).some(Boolean);
  return { tap: pass("tap"), drag: pass("drag"), hover: pass("hover"), finish: pass("finish"), cancel };
}
