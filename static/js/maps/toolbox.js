// The selected tool and its tray of options.
import { byId, on } from "../core/page.js";

const tools = {};
/** @type {MapTool} */
export let tool = {};
export let toolName = "move";

/** @param {MapTool} definition */
export function registerTool(name, definition) {
  tools[name] = definition;
  if (name === toolName) tool = definition;
}

/** The controls in the tray of the selected tool, by name. @type {() => Record<string, PageElement>} */
export const trayControls = () => byId(`map-tray-${toolName}`)?.elements ?? {};

/** Options that suit only some modes name them in `data-for`. */
export function showTrayOptions() {
  const tray = byId(`map-tray-${toolName}`);
  if (!tray) return;
  const modes = [...tray.querySelectorAll(":checked")].map(({ value }) => value);
  for (const part of tray.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").some((mode) => modes.includes(mode));
  }
}

export function selectTool(name) {
  tool.cancel?.();
  tool.show?.(false);
  toolName = byId(`map-tool-${name}`)?.hidden === false ? name : "move";
  tool = tools[toolName];
  byId("map").dataset.using = toolName;
  for (const button of document.querySelectorAll("#map-tools [data-map-tool]")) {
    button.ariaPressed = String(button.dataset.mapTool === toolName);
  }
  byId("map-more-tools")?.setAttribute("aria-expanded", "false");
  for (const tray of document.querySelectorAll(".map-tray")) tray.hidden = tray.id !== `map-tray-${toolName}`;
  tool.show?.(true);
  showTrayOptions();
}

on("click", "[data-map-tool]", ({ dataset: { mapTool } }, { detail }) => {
  selectTool(mapTool === toolName ? "move" : mapTool);
  if (detail) byId("map-surface").focus({ preventScroll: true });
});
on("click", "#map-more-tools", (button) => (button.ariaExpanded = String(button.ariaExpanded !== "true")));
on("change", ".map-tray", (_tray, { target }) => {
  if (target.type === "radio") tool.cancel?.();
  showTrayOptions();
});
on("click", "[data-map-finish]", () => tool.finish?.());
