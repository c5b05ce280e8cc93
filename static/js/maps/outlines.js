// Outlines that come as differences: see "Outlines as differences" in docs/api/maps.md.
import { boundsOf, pathOf } from "./geometry.js";

/** The new outline, given the one before it: its `rings`, the `box` around them, and their `path`. */
export function withDifference(old, difference) {
  const corners = old?.rings.flat();
  const rings = difference.rings.map((pairs) => {
    const ring = [];
    for (let at = 0; at < pairs.length; at += 2) {
      const [first, second] = [pairs[at], pairs[at + 1]];
      if (first >= 0) ring.push(first, second);
      else for (let from = 2 * second; from < 2 * (second - first); from++) ring.push(corners[from]);
    }
    return ring;
  });
  return { rings, box: boundsOf(rings, 1), path: pathOf(rings, true) };
}
