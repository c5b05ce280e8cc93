// The tool in hand and its tray of options.
//
// A tool may have `tap`, `hold` and `hover`, which get a point; `drag`, which gives {move, drop, cancel} or leaves the
// map to be panned; `finish` and `cancel`, for what takes several taps; and `show`, which is told whether it is in hand.
import { byId, on } from "../page.js";

const tools = {};
export let tool = {};
export let toolName = "move";

export function offer(name, definition) {
  tools[name] = definition;
  if (name === toolName) tool = definition;
}

/** The controls in the tray of the tool in hand, by name. */
export const options = () => byId(`map-tray-${toolName}`)?.elements ?? {};

/** Options that suit only some modes name them in `data-for`. */
export function tidy() {
  const tray = byId(`map-tray-${toolName}`);
  if (!tray) return;
  const modes = [...tray.querySelectorAll(":checked")].map(({ value }) => value);
  for (const part of tray.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").some((mode) => modes.includes(mode));
}

export function takeUp(name) {
  tool.cancel?.();
  tool.show?.(false);
  toolName = byId(`map-tool-${name}`)?.hidden === false ? name : "move";
  tool = tools[toolName];
  byId("map").dataset.using = toolName;
  for (const button of document.querySelectorAll("#map-tools button")) button.ariaPressed = button.dataset.mapTool === toolName;
  for (const tray of document.querySelectorAll(".map-tray")) tray.hidden = tray.id !== `map-tray-${toolName}`;
  tool.show?.(true);
  tidy();
}

on("click", "[data-map-tool]", ({ dataset: { mapTool } }, { detail }) => {
  takeUp(mapTool === toolName ? "move" : mapTool);
  if (detail) byId("map-surface").focus({ preventScroll: true });
});
on("change", ".map-tray", (_, { target }) => {
  if (target.type === "radio") tool.cancel?.();
  tidy();
});
on("click", "[data-map-finish]", () => tool.finish());
