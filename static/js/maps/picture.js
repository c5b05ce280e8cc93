// The scene's picture, from the tiles that are in view at the size that the zoom needs.
import { onViewChange, px, view, zoom } from "./camera.js";
import { clamp, overlap } from "./geometry.js";
import { ground, scene, single, watch } from "./records.js";
import { picturesUrl } from "./server.js";
import { addPainted, COLOURS, groundLayer, groups, Konva, surface } from "./stage.js";
import { NEW_BLOCKS, TILE_PX, WHOLE_TILES } from "./tile-requests.js";

// Kept besides those in view. Each takes a megabyte.
const SPARE_TILES = 60;
// A request that hangs would keep its place for good. Each tile's wait doubles, so that a slow line still gets it.
const TIMEOUT_MS = 20_000;
const RETRY_MS = 2000;
const THROTTLE_MS = 60;
/** By "level/x/y": its place, its `image` so far, and whether there may be more of it to fetch (`stale`).
 * The least recently needed is first. */
const tiles = new Map();
/** The requests that are under way. */
const loading = new Set();
/** Where the tiles come from. They are all dropped when it changes. */
let source = null;
let [preview, fetchTimer] = [{}, null];

/** While a GM looks as the players or as one of them, the picture is masked as theirs is. */
export function maskPicture({ as_player, as_seat }) {
  preview = as_seat ? { as_seat } : { as_player };
}

const topLevel = () => Math.max(0, Math.ceil(Math.log2(Math.max(scene.width, scene.height) / TILE_PX)));
const neededLevel = () => clamp(Math.floor(0.3 - Math.log2(zoom * Konva.pixelRatio)), 0, topLevel());

function placeOf(level, x, y) {
  const span = TILE_PX * 2 ** level;
  return { key: `${level}/${x}/${y}`, level, x, y, box: { x: x * span, y: y * span, width: span, height: span } };
}

/** The places of the tiles in view, without those that the fog surely covers. */
function inView(level) {
  const span = TILE_PX * 2 ** level;
  const range = (start, length, most) => [Math.max(0, Math.floor(start / span)), Math.min(start + length, most) / span];
  const [[left, right], [top, bottom]] = [
    range(view.x, view.width, scene.width),
    range(view.y, view.height, scene.height),
  ];
  const places = [];
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) places.push(placeOf(level, x, y));
  const sectors = [...ground.values()];
  return places.filter(({ box }) => !source.masked || sectors.some((sector) => overlap(sector.box, box)));
}

const hasCome = ({ key }) => tiles.get(key)?.hasCome;

/** Starts on as many of the needed tiles as there is room for. Each request that ends calls this again. */
function fetchTiles() {
  if (!source || !surface.offsetParent) return;
  const [places, smallest] = [inView(neededLevel()), placeOf(topLevel(), 0, 0)];
  // The smallest level stands in while many tiles are on their way. One or two come as quickly without it.
  const standIn = !hasCome(smallest) || places.filter((place) => !hasCome(place)).length > 4;
  const needed = [...(standIn && neededLevel() < topLevel() ? [smallest] : []), ...places].map((place) => {
    const tile = tiles.get(place.key) ?? { ...place, stale: true, timeout: TIMEOUT_MS };
    tiles.delete(place.key);
    tiles.set(place.key, tile);
    return tile;
  });
  const spare = [...tiles.keys()].slice(0, -(needed.length + SPARE_TILES));
  for (const key of spare) if (key !== smallest.key) tiles.delete(key);
  const way = source.masked ? NEW_BLOCKS : WHOLE_TILES;
  while (loading.size < way.atOnce) {
    const batch = way.batch(needed.filter((tile) => tile.stale));
    if (!batch.length) return;
    fetchBatch(way, batch);
  }
}

async function fetchBatch(way, batch) {
  const request = new AbortController();
  loading.add(request);
  for (const tile of batch) tile.stale = false;
  const giveUp = () => {
    for (const tile of batch) tile.timeout *= 2;
    request.abort();
  };
  const timer = setTimeout(giveUp, Math.max(...batch.map((tile) => tile.timeout)));
  try {
    await way.fetch(source, batch, request.signal);
    for (const tile of batch) tile.hasCome = true;
    groundLayer.batchDraw();
  } catch {
    setTimeout(refresh, RETRY_MS, batch);
  }
  clearTimeout(timer);
  loading.delete(request);
  fetchTiles();
}

function refresh(some) {
  for (const tile of some) tile.stale = true;
  fetchTiles();
}

// Beside a mood picture that is not the panel's shape, its own colours fill the rest.
function paintBackdrop(context) {
  const tile = tiles.get(`${topLevel()}/0/0`);
  if (!tile?.image) return;
  if (!tile.blur) {
    tile.blur = new OffscreenCanvas(6, 6);
    tile.blur.getContext("2d").drawImage(tile.image, 0, 0, 6, 6);
  }
  context.globalAlpha = 0.35;
  context.drawImage(tile.blur, view.x, view.y, view.width, view.height);
  context.globalAlpha = 1;
}

addPainted(groups.picture, (context) => {
  if (scene && !scene.picture) {
    context.fillStyle = COLOURS.paper;
    context.fillRect(0, 0, scene.width, scene.height);
  }
  if (!source) return;
  if (scene.kind === "mood" && !source.masked) paintBackdrop(context);
  context.beginPath();
  context.rect(0, 0, scene.width, scene.height);
  context.clip();
  // Coarser tiles stand in until the needed ones have all come.
  const needed = neededLevel();
  for (let level = inView(needed).every(hasCome) ? needed : topLevel(); level >= needed; level--) {
    for (const { key, box } of inView(level)) {
      const image = tiles.get(key)?.image;
      // A little overlap, or seams would show between them.
      if (image) {
        context.drawImage(image, box.x, box.y, image.width * 2 ** level + px(0.6), image.height * 2 ** level + px(0.6));
      }
    }
  }
});

watch("ground sight scene", (changed) => {
  const next = scene?.picture && {
    url: `${picturesUrl}/scenes/${scene.id}`,
    query: scene.gm ? {} : preview,
    picture: scene.picture,
    masked: !scene.gm && Boolean(single("sight")),
  };
  if (JSON.stringify(next || null) !== JSON.stringify(source)) {
    source = next || null;
    tiles.clear();
    for (const request of loading) request.abort();
  }
  const boxes = source?.masked ? [...changed].flatMap((id) => ground.get(id)?.box ?? []) : [];
  refresh([...tiles.values()].filter((tile) => boxes.some((box) => overlap(box, tile.box))));
});
watch("scene", () => groundLayer.batchDraw());

onViewChange(() => {
  if (fetchTimer) return;
  fetchTimer = setTimeout(() => {
    fetchTimer = null;
    fetchTiles();
  }, THROTTLE_MS);
});
