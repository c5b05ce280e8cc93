// Fetches the pictures of props, a few at a time, and keeps those that the open scene needs.
import { create } from "../core/page.js";
import { props, scene } from "../maps/records.js";
import { picturesUrl } from "../maps/server.js";
import { groundLayer } from "../maps/stage.js";

// The scene's own picture needs the rest of the browser's connections.
const AT_ONCE = 3;
const [TIMEOUT_MS, RETRY_MS] = [30_000, 2000];
const PART_PX = 256;
/** By key: an image, or null while it is being fetched or waits for another try. */
const images = new Map();
/** By a prop's id: the last image that it had, and the place to draw it in. It stands in until a newer one has come. */
const drawn = new Map();
let loading = 0;

/** The key and the path of each image that a prop needs. Props with the same picture share one. */
function needsOf(prop) {
  if (prop.parts) return prop.parts.map(({ stamp }) => [stamp, `${prop.id}/parts/${stamp}`]);
  const side = [256, 512].find((each) => each >= (200 * Math.max(prop.width, prop.height)) / scene.cell) ?? 1024;
  return [[`${prop.picture} ${side}`, `${prop.id}?side=${side}`]];
}

async function fetchImage(key, path) {
  images.set(key, null);
  loading++;
  const url = `${picturesUrl}/scenes/${scene.id}/props/${path}`;
  const image = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then(async (response) => response.ok && createImageBitmap(await response.blob()))
    .catch(() => null);
  loading--;
  if (image) images.set(key, image);
  else {
    setTimeout(() => {
      if (!images.get(key)) images.delete(key);
      updatePictures();
    }, RETRY_MS);
  }
  updatePictures();
}

/** One image of the parts that have come, since seams would show between several. */
function joined({ parts, side }, earlier) {
  const [xs, ys] = [parts.map(({ x }) => x), parts.map(({ y }) => y)];
  const [left, top, scale] = [Math.min(...xs), Math.min(...ys), PART_PX / side];
  const [width, height] = [Math.max(...xs) + side - left, Math.max(...ys) + side - top];
  const image = create("canvas", { width: width * scale, height: height * scale });
  const squares = new Map();
  for (const { x, y, stamp } of parts) {
    const square = `${x} ${y} ${side}`;
    const part = images.get(stamp) ?? earlier?.squares?.get(square);
    squares.set(square, part);
    if (part) image.getContext("2d").drawImage(part, (x - left) * scale, (y - top) * scale);
  }
  return { image, squares, place: { x: left + width / 2, y: top + height / 2, width, height, turn: 0 } };
}

export function updatePictures() {
  const needed = new Set();
  for (const prop of scene ? props.values() : []) {
    const needs = needsOf(prop);
    for (const [key, path] of needs) {
      needed.add(key);
      if (!images.has(key) && loading < AT_ONCE) fetchImage(key, path);
    }
    const arrived = needs.map(([key]) => key).filter((key) => images.get(key));
    const [earlier, state] = [drawn.get(prop.id), `${needs.length} ${arrived}`];
    if (arrived.length && state !== earlier?.state) {
      drawn.set(prop.id, { state, ...(prop.parts ? joined(prop, earlier) : { image: images.get(arrived[0]) }) });
    }
    if (!prop.parts && drawn.has(prop.id) && !drawn.get(prop.id).squares) drawn.get(prop.id).place = prop;
  }
  for (const [key, image] of images) if (image && !needed.has(key)) images.delete(key);
  for (const id of drawn.keys()) if (!props.has(id)) drawn.delete(id);
  groundLayer.batchDraw();
}

/** A prop's `image` and its `place`, if any has come. */
export const pictureOf = (prop) => drawn.get(prop.id);
