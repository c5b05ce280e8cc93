// The map in words, for a screen reader.
import { byId } from "../page.js";
import { cellName } from "./grid.js";
import { tokens, watch } from "./records.js";

const SETTLE_MS = 250;
const items = new Map();
let timer = null;

/** Only the last of a quick run is read out, and a repeat is not. */
export function announce(words) {
  clearTimeout(timer);
  timer = setTimeout(() => byId("map-news").textContent !== words && (byId("map-news").textContent = words), SETTLE_MS);
}

export function vitals({ meters, health, conditions }) {
  const numbers = meters.map(({ label, value, maximum }) => `${label} ${value}/${maximum}`);
  return [...(numbers.length ? numbers : [health]), ...conditions];
}

export function describe(token) {
  const facts = [token.active && "acting", token.yours && "yours", token.hidden && "hidden", token.size !== 1 && `size ${token.size}`];
  return [token.name, cellName(token), ...vitals(token), ...facts].filter(Boolean).join(", ");
}

function list(ids) {
  for (const id of ids) {
    if (!tokens.has(id)) {
      items.get(id)?.remove();
      items.delete(id);
      continue;
    }
    if (!items.has(id)) items.set(id, byId("map-tokens").appendChild(document.createElement("li")));
    items.get(id).textContent = describe(tokens.get(id));
  }
}

watch("token", list);
watch("scene", () => list(tokens.keys()));
