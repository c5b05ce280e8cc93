// The two ways to fetch tiles of the picture. docs/api/scenes.md describes both.
import { create } from "../core/page.js";

export const TILE_PX = 512;
const BLOCK_PX = 8;
const ACROSS = TILE_PX / BLOCK_PX;
const BLOCKS = ACROSS * ACROSS;
const [MAX_TILES, MAX_NEW_TILES] = [32, 6];

function requireOk(response) {
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/** With no fog, each tile comes whole and once, and the browser may keep it. */
export const WHOLE_TILES = {
  // Over HTTP/2 a browser would ask for them all at once, and a Cloudflare quick tunnel takes 200 requests from everyone.
  atOnce: 6,
  batch: (tiles) => tiles.slice(0, 1),
  async fetch({ url, query, picture }, [tile], signal) {
    // An <img> would do, but its request cannot be given up.
    const response = await fetch(`${url}/tiles/${tile.key}?${new URLSearchParams({ ...query, v: picture })}`, {
      signal,
    });
    tile.image = await createImageBitmap(await requireOk(response).blob());
  },
};

/** Under fog, only the blocks that have been uncovered come. One request at a time takes in all the steps since the last. */
export const NEW_BLOCKS = {
  atOnce: 1,
  batch(tiles) {
    const [held, unseen] = [tiles.filter((tile) => tile.grades), tiles.filter((tile) => !tile.grades)];
    return [...unseen.slice(0, MAX_NEW_TILES), ...held].slice(0, MAX_TILES);
  },
  async fetch({ url, query }, tiles, signal) {
    const body = JSON.stringify({
      tiles: tiles.map(({ level, x, y, grades }) => ({ level, x, y, grades: runsOf(grades) })),
    });
    const request = { method: "POST", headers: { "content-type": "application/json" }, body, signal };
    const response = requireOk(await fetch(`${url}/blocks?${new URLSearchParams(query)}`, request));
    const data = new Uint8Array(
      await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
    );
    const jpeg = data.subarray(tiles.length * BLOCKS);
    const sheet = jpeg.length ? await createImageBitmap(new Blob([jpeg], { type: "image/jpeg" })) : null;
    let used = 0;
    for (const [at, tile] of tiles.entries())
      used = paintBlocks(tile, data.subarray(at * BLOCKS, (at + 1) * BLOCKS), sheet, used);
    sheet?.close();
  },
};

function runsOf(grades = []) {
  const runs = [];
  for (const grade of grades) {
    if (runs.at(-1)?.[1] === grade) runs.at(-1)[0]++;
    else runs.push([1, grade]);
  }
  return runs;
}

/** Copies a tile's blocks from the sheet, of which `used` are other tiles'. Returns how many are then used. */
function paintBlocks(tile, grades, sheet, used) {
  tile.grades ??= new Uint8Array(BLOCKS);
  const corner = (block) => [(block % ACROSS) * BLOCK_PX, Math.floor(block / ACROSS) * BLOCK_PX];
  for (let at = 0; at < BLOCKS; at++) {
    if (!grades[at]) continue;
    // Blocks that lie side by side both on the sheet and in the tile go together.
    let count = 1;
    while (grades[at + count] && (at + count) % ACROSS && (used + count) % ACROSS) count++;
    tile.image ??= create("canvas", { width: TILE_PX, height: TILE_PX });
    const size = [count * BLOCK_PX, BLOCK_PX];
    tile.image.getContext("2d").drawImage(sheet, ...corner(used), ...size, ...corner(at), ...size);
    tile.grades.set(grades.subarray(at, at + count), at);
    used += count;
    at += count - 1;
  }
  return used;
}
