// For scripts that show a face: what `hue` and `icon_url` give the templates.

const PLAIN_COLOURS = 10;

export const hueClasses = (colour) =>
  Number.isInteger(colour) ? `hue-${colour % PLAIN_COLOURS} shade-${Math.floor(colour / PLAIN_COLOURS)}` : "";
export const iconUrl = (name) => new URL(`../../vendor/game-icons-1.2.4/${name}.svg`, import.meta.url).href;
