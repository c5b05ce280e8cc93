// What the server has said of the open scene, and who wants to know when it changes.

const table = () => new Map();
export const [tokens, walls, doors, lights, drawings] = Array.from({ length: 5 }, table);
const KINDS = { scene: table(), fog: table(), paint: table(), hindering: table(), token: tokens, wall: walls, door: doors, light: lights, drawing: drawings };

export let scene = null;
/** The fog, the GM's paint on it, or the hindering ground. */
export const only = (kind) => KINDS[kind].get(null);

/** Whether the fog leaves the players nothing at all. */
export const isBlank = () => only("fog")?.ground.length === 0;

const watchers = [];
const listeners = {};

/** Run once for each frame that touches any of these kinds, with the ids that it touched of the first. */
export function watch(kinds, handle) {
  watchers.push([kinds.split(" "), handle]);
}

/** Run for each signal of this kind, with its value and its sender. */
export function hear(kind, handle) {
  listeners[kind] = handle;
}

export function take(items) {
  const touched = {};
  const touch = (kind, id) => (touched[kind] ??= new Set()).add(id);
  for (const { kind, id, value } of items) {
    if (kind === "reset") {
      for (const [name, records] of Object.entries(KINDS)) {
        for (const key of [...records.keys()]) touch(name, key);
        records.clear();
      }
      touch("scene", null);
    } else if (kind in KINDS) {
      touch(kind, id);
      if (value) KINDS[kind].set(id, id === null ? value : { ...value, id });
      else KINDS[kind].delete(id);
    }
  }
  scene = only("scene") ?? null;
  for (const [kinds, handle] of watchers) if (kinds.some((kind) => touched[kind])) handle(touched[kinds[0]] ?? new Set());
  for (const { kind, id, value } of items) if (scene) listeners[kind]?.(value, id);
}
