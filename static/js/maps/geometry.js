// Points are {x, y}. The server's `points` are flat lists.

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const midpoint = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const rounded = (value, places = 1) => Number(value.toFixed(places));
export const flatten = (points) => points.flatMap(({ x, y }) => [rounded(x), rounded(y)]);
export const toPoints = (points) =>
  Array.from({ length: points.length / 2 }, (_item, at) => ({ x: points[2 * at], y: points[2 * at + 1] }));
export const boxOf = (a, b) => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

/** The box around some lines, with a margin, clipped to a scene. */
export function boundsOf(lines, margin, { width, height } = { width: Infinity, height: Infinity }) {
  const points = lines.flatMap(toPoints);
  const ends = (axis, most) => [
    clamp(points.reduce((least, point) => Math.min(least, point[axis]), Infinity) - margin, 0, most),
    clamp(points.reduce((greatest, point) => Math.max(greatest, point[axis]), 0) + margin, 0, most),
  ];
  const [[left, right], [top, bottom]] = [ends("x", width), ends("y", height)];
  return boxOf({ x: left, y: top }, { x: right, y: bottom });
}

export const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export function within(box, { x, y }, margin = 0) {
  return (
    x >= box.x - margin && y >= box.y - margin && x <= box.x + box.width + margin && y <= box.y + box.height + margin
  );
}

/** The place on a segment that is nearest to a point. */
export function onSegment(point, [x, y, toX = x, toY = y]) {
  const [dx, dy] = [toX - x, toY - y];
  const along = clamp(((point.x - x) * dx + (point.y - y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return { x: x + along * dx, y: y + along * dy };
}

/** How far a point is from a line through flat `points`. */
export function distanceToLine(point, points) {
  let least = Infinity;
  for (let at = 0; at < points.length; at += 2) {
    least = Math.min(least, distance(point, onSegment(point, points.slice(at, at + 4))));
  }
  return least;
}

/** The nearest item, if it is within reach. Of two as near, the later one wins, since it is drawn on top. */
export function nearest(items, distanceTo, reach) {
  let found = null;
  for (const item of items) {
    const away = distanceTo(item);
    if (away <= reach) [found, reach] = [item, away];
  }
  return found;
}

/** At most this many of the points, evenly spread, with both ends. */
export function thinned(points, most) {
  if (points.length <= most) return points;
  return Array.from({ length: most }, (_item, at) => points[Math.round((at * (points.length - 1)) / (most - 1))]);
}

export function pathOf(lines, closed = false) {
  const path = new Path2D();
  for (const points of lines) {
    path.moveTo(points[0], points[1]);
    for (let at = 2; at < points.length; at += 2) path.lineTo(points[at], points[at + 1]);
    if (closed) path.closePath();
  }
  return path;
}
