// The scene's picture, from the tiles that are in view at the size that the zoom needs.
import { onViewChange, px, view, zoom } from "./camera.js";
import { clamp } from "./geometry.js";
import { scene, single, watch } from "./records.js";
import { picturesUrl } from "./server.js";
import { addPainted, COLOURS, groundLayer, groups, Konva, surface } from "./stage.js";

const MAX_TILES = 120;
const RETRY_MS = 2000;
const THROTTLE_MS = 60;
/** By "level/x/y": the stamp last asked for, and the last image that came. The least recently needed is first. */
const tiles = new Map();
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
  const fresh = await fetch(tileUrl(""))
    .then((response) => response.ok && response.json())
    .catch(() => null);
  fetchingList = false;
  if (fresh && source && requested.startsWith(source)) {
    tileList = fresh;
    for (const key of tiles.keys()) if (!tileList.tiles[key]) tiles.delete(key);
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

function fetchTiles() {
  if (!tileList || !surface.offsetParent) return;
  for (const { key } of [...inView(neededLevel()), { key: `${topLevel()}/0/0` }]) {
    if (tileList.tiles[key]) fetchTile(key, tileList.tiles[key]);
  }
  for (const key of [...tiles.keys()].slice(0, -MAX_TILES)) tiles.delete(key);
}

function fetchTile(key, stamp) {
  const tile = tiles.get(key) ?? {};
  tiles.delete(key);
  tiles.set(key, tile);
  if (tile.stamp === stamp) return;
  tile.stamp = stamp;
  const image = Object.assign(new Image(), { src: tileUrl(`/${key}`, { v: stamp }) });
  image.decode().then(
    () => {
      if (tile.stamp !== stamp) return;
      tile.image = image;
      groundLayer.batchDraw();
    },
    () => {
      if (tile.stamp === stamp) tile.stamp = null;
      retry();
    },
  );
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
