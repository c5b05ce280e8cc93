// The scene's picture, from the tiles that are in view at the size that the zoom needs.
import { onViewChange, px, view, zoom } from "./camera.js";
import { clamp } from "./geometry.js";
import { scene, single, watch } from "./records.js";
import { picturesUrl } from "./server.js";
import { addPainted, COLOURS, groundLayer, groups, Konva, surface } from "./stage.js";

// Kept besides those in view. Each takes a megabyte.
const SPARE_TILES = 60;
// Over HTTP/2 a browser would ask for them all at once, and a Cloudflare quick tunnel takes 200 requests from everyone.
const MAX_LOADING = 6;
// A request that hangs would keep its place for good. Each tile's wait doubles, so that a slow line still gets it.
const TIMEOUT_MS = 20_000;
const RETRY_MS = 2000;
const THROTTLE_MS = 60;
/** By "level/x/y": the stamp last asked for, whether that failed, and the last image that came.
 * The least recently needed is first. */
const tiles = new Map();
/** The requests for tiles that are under way. */
const loading = new Set();
let [tileList, source, version] = [null, null, null];
let [fetchingList, fetchTimer, retryTimer] = [false, null, null];
let asPlayer = false;

/** While a GM previews the players' view, the tiles are masked as the players' are. */
export const maskPicture = (masked) => (asPlayer = masked);

function tileUrl(path, query = {}) {
  const [id, , masked] = source.split(" ");
  return `${picturesUrl}/scenes/${id}/tiles${path}?${new URLSearchParams({ ...query, as_player: masked })}`;
}

async function fetchList() {
  if (fetchingList || !source) return;
  fetchingList = true;
  const requested = version;
  const fresh = await fetch(tileUrl(""), { signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then((response) => response.ok && response.json())
    .catch(() => null);
  fetchingList = false;
  if (fresh && source && requested.startsWith(source)) {
    tileList = fresh;
    for (const [key, tile] of tiles) {
      if (!tileList.tiles[key]) tiles.delete(key);
      else if (tile.failed) tile.stamp = tile.failed = null;
    }
    fetchTiles();
    groundLayer.batchDraw();
  }
  if (requested !== version) fetchList();
  else if (!fresh) retry();
}

function retry() {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(fetchList, RETRY_MS);
}

const topLevel = () => tileList.levels - 1;
const neededLevel = () => clamp(Math.floor(0.3 - Math.log2(zoom * Konva.pixelRatio)), 0, topLevel());

function* inView(level) {
  const span = tileList.side * 2 ** level;
  const range = (start, length, most) => [Math.max(0, Math.floor(start / span)), Math.min(start + length, most) / span];
  const [[left, right], [top, bottom]] = [
    range(view.x, view.width, tileList.width),
    range(view.y, view.height, tileList.height),
  ];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) yield { key: `${level}/${x}/${y}`, x: x * span, y: y * span };
  }
}

/** Starts on as many of the needed tiles as there is room for. Each one that ends calls this again. */
function fetchTiles() {
  if (!tileList || !surface.offsetParent) return;
  const needed = [`${topLevel()}/0/0`, ...Array.from(inView(neededLevel()), ({ key }) => key)];
  for (const key of needed.filter((each) => tileList.tiles[each])) {
    const tile = tiles.get(key) ?? { timeout: TIMEOUT_MS };
    tiles.delete(key);
    tiles.set(key, tile);
    if (tile.stamp !== tileList.tiles[key] && loading.size < MAX_LOADING) fetchTile(key, tile, tileList.tiles[key]);
  }
  for (const key of [...tiles.keys()].slice(0, -(needed.length + SPARE_TILES))) tiles.delete(key);
}

async function fetchTile(key, tile, stamp) {
  tile.stamp = stamp;
  const request = new AbortController();
  loading.add(request);
  const timer = setTimeout(() => {
    tile.timeout *= 2;
    request.abort();
  }, tile.timeout);
  // An <img> would do, but its request cannot be given up.
  const image = await fetch(tileUrl(`/${key}`, { v: stamp }), { signal: request.signal })
    .then(async (response) => response.ok && createImageBitmap(await response.blob()))
    .catch(() => null);
  clearTimeout(timer);
  loading.delete(request);
  if (tiles.get(key) === tile && tile.stamp === stamp) {
    tile.failed = !image;
    if (image) tile.image = image;
    else retry();
    groundLayer.batchDraw();
  }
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
  if (!tileList) return;
  if (scene.kind === "mood") paintBackdrop(context);
  context.beginPath();
  context.rect(0, 0, tileList.width, tileList.height);
  context.clip();
  // Coarser tiles stand in until the needed ones have all come.
  const needed = neededLevel();
  const complete = [...inView(needed)].every(({ key }) => !tileList.tiles[key] || tiles.get(key)?.image);
  for (let level = complete ? needed : topLevel(); level >= needed; level--) {
    for (const { key, x, y } of inView(level)) {
      const image = tiles.get(key)?.image;
      // A little overlap, or seams would show between them.
      if (image) {
        context.drawImage(image, x, y, image.width * 2 ** level + px(0.6), image.height * 2 ** level + px(0.6));
      }
    }
  }
});

watch("scene fog", () => {
  const next = scene?.picture ? [scene.id, scene.picture, asPlayer && !scene.gm, scene.gm].join(" ") : null;
  if (next !== source) {
    [source, tileList] = [next, null];
    tiles.clear();
    for (const request of loading) request.abort();
  }
  const nextVersion = `${source} ${scene?.gm || single("fog")?.stamp}`;
  if (nextVersion === version) return;
  version = nextVersion;
  // The outline is painted first: masking tiles is hard work for a server that may share this machine.
  requestAnimationFrame(() => setTimeout(fetchList));
});
watch("scene", () => groundLayer.batchDraw());

onViewChange(() => {
  if (fetchTimer) return;
  fetchTimer = setTimeout(() => {
    fetchTimer = null;
    fetchTiles();
  }, THROTTLE_MS);
});
