// The scene's picture, from the tiles that are in view at the size that the zoom needs.
import { onLook, px, view, zoom } from "./camera.js";
import { clamp } from "./geometry.js";
import { only, scene, watch } from "./records.js";
import { ground, INK, Konva, painted, parts, surface } from "./stage.js";
import { pictures } from "./wire.js";

const MOST_KEPT = 120;
const RETRY_MS = 2000;
const SETTLE_MS = 60;
/** By "level/x/y": the stamp last asked for, and the last image that came. The longest unwanted is first. */
const tiles = new Map();
let [list, source, version] = [null, null, null];
let [listing, fetching, retrying] = [false, null, null];
let asPlayer = false;

/** A GM's preview gets the tiles that players do. */
export const maskPicture = (masked) => (asPlayer = masked);

function address(path, query = {}) {
  const [id, , masked] = source.split(" ");
  return `${pictures}/scenes/${id}/tiles${path}?${new URLSearchParams({ ...query, as_player: masked })}`;
}

async function fetchList() {
  if (listing || !source) return;
  listing = true;
  const asked = version;
  const fresh = await fetch(address("")).then((response) => response.ok && response.json()).catch(() => null);
  listing = false;
  if (fresh && source && asked.startsWith(source)) {
    list = fresh;
    for (const key of tiles.keys()) if (!list.tiles[key]) tiles.delete(key);
    fetchTiles();
    ground.batchDraw();
  }
  if (asked !== version) fetchList();
  else if (!fresh) retry();
}

function retry() {
  clearTimeout(retrying);
  retrying = setTimeout(fetchList, RETRY_MS);
}

const topLevel = () => list.levels - 1;
const neededLevel = () => clamp(Math.floor(0.3 - Math.log2(zoom * Konva.pixelRatio)), 0, topLevel());

function* inView(level) {
  const span = list.side * 2 ** level;
  const range = (start, length, most) => [Math.max(0, Math.floor(start / span)), Math.min(start + length, most) / span];
  const [[left, right], [top, bottom]] = [range(view.x, view.width, list.width), range(view.y, view.height, list.height)];
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) yield [`${level}/${x}/${y}`, x * span, y * span];
}

function fetchTiles() {
  if (!list || !surface.offsetParent) return;
  for (const [key] of [...inView(neededLevel()), [`${topLevel()}/0/0`]]) if (list.tiles[key]) fetchTile(key, list.tiles[key]);
  for (const key of [...tiles.keys()].slice(0, -MOST_KEPT)) tiles.delete(key);
}

function fetchTile(key, stamp) {
  const tile = tiles.get(key) ?? {};
  tiles.delete(key);
  tiles.set(key, tile);
  if (tile.stamp === stamp) return;
  tile.stamp = stamp;
  const image = Object.assign(new Image(), { src: address(`/${key}`, { v: stamp }) });
  image.decode().then(
    () => {
      if (tile.stamp !== stamp) return;
      tile.image = image;
      ground.batchDraw();
    },
    () => {
      if (tile.stamp === stamp) tile.stamp = null;
      retry();
    },
  );
}

// Beside a mood picture that is not the panel's shape, its own colours fill the rest.
function backdrop(context) {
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

painted(parts.picture, (context) => {
  if (scene && !scene.picture) {
    context.fillStyle = INK.paper;
    context.fillRect(0, 0, scene.width, scene.height);
  }
  if (!list) return;
  if (scene.kind === "mood") backdrop(context);
  context.beginPath();
  context.rect(0, 0, list.width, list.height);
  context.clip();
  // Coarser tiles stand in until the needed ones have all come.
  const needed = neededLevel();
  const complete = [...inView(needed)].every(([key]) => !list.tiles[key] || tiles.get(key)?.image);
  for (let level = complete ? needed : topLevel(); level >= needed; level--) {
    for (const [key, x, y] of inView(level)) {
      const image = tiles.get(key)?.image;
      // A little overlap, or seams would show between them.
      if (image) context.drawImage(image, x, y, image.width * 2 ** level + px(0.6), image.height * 2 ** level + px(0.6));
    }
  }
});

watch("scene fog", () => {
  const next = scene?.picture ? [scene.id, scene.picture, asPlayer && !scene.gm, scene.gm].join(" ") : null;
  if (next !== source) {
    [source, list] = [next, null];
    tiles.clear();
  }
  const stamped = `${source} ${scene?.gm || only("fog")?.stamp}`;
  if (stamped === version) return;
  version = stamped;
  // The outline is painted first: masking tiles is hard work for a server that may share this machine.
  requestAnimationFrame(() => setTimeout(fetchList));
});
watch("scene", () => ground.batchDraw());

onLook(() => {
  fetching ??= setTimeout(() => {
    fetching = null;
    fetchTiles();
  }, SETTLE_MS);
});
