// The map in words, for a screen reader.
import { _, lang } from "../core/i18n.js";
import { byId, setText } from "../core/page.js";
import { cellName } from "./grid.js";
import { tokens, watch } from "./records.js";

const DEBOUNCE_MS = 250;
const items = new Map();
let timer = null;

/** Of several announcements in quick succession only the last is read out, and a repeat is not. */
export function announce(text) {
  clearTimeout(timer);
  timer = setTimeout(() => setText(byId("map-news"), text), DEBOUNCE_MS);
}

export function vitals({ meters, health, conditions }) {
  const numbers = meters.map(({ label, value, maximum }) => `${label} ${value}/${maximum}`);
  return [...(numbers.length ? numbers : [health]), ...conditions];
}

export function describe(token) {
  const facts = [
    token.active && _("acting"),
    token.yours && _("yours"),
    token.hidden && _("hidden"),
    token.size !== 1 && _("size {size}", { size: token.size.toLocaleString(lang) }),
  ];
  return [token.name, cellName(token), ...vitals(token), ...facts].filter(Boolean).join(", ");
}

function updateList(ids) {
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

watch("token", updateList);
watch("scene", () => updateList(tokens.keys()));
