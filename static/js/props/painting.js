// Draws the props, above the scene's picture and under its grid and its fog.
import { loadStyle } from "../core/lazy/styles.js";
import { px, view } from "../maps/camera.js";
import { within } from "../maps/geometry.js";
import { props, scene, single, watch } from "../maps/records.js";
import { addPainted, COLOURS, groups } from "../maps/stage.js";
import { pictureOf, updatePictures } from "./pictures.js";

loadStyle("props");

/** By id: where this GM is putting a prop, until the server has it. */
export const drafts = new Map();
export const withDraft = (prop) => ({ ...prop, ...drafts.get(prop.id) });

/** The props from the bottom up. */
export const stacked = () => (single("stack")?.props ?? [...props.keys()]).flatMap((id) => props.get(id) ?? []);

/** Calls `paint` with the origin at the centre of a place, turned as it is. */
export function inPlace(context, { x, y, turn }, paint) {
  context.save();
  context.translate(x, y);
  context.rotate((turn * Math.PI) / 180);
  paint();
  context.restore();
}

function paintProp(context, prop) {
  const picture = pictureOf(prop);
  const place = scene.gm && !picture?.squares ? withDraft(prop) : picture?.place;
  if (!place || !within(view, place, Math.hypot(place.width, place.height) / 2)) return;
  const box = [-place.width / 2, -place.height / 2, place.width, place.height];
  inPlace(context, place, () => {
    context.globalAlpha = prop.hidden ? 0.45 : 1;
    if (picture) context.drawImage(picture.image, ...box);
    if (!prop.hidden) return;
    context.globalAlpha = 1;
    context.strokeStyle = COLOURS.secret;
    context.lineWidth = px(2);
    context.setLineDash([px(6), px(5)]);
    context.strokeRect(...box);
  });
}

addPainted(groups.props, (context) => {
  if (!props.size || !scene || scene.kind === "mood") return;
  context.beginPath();
  context.rect(0, 0, scene.width, scene.height);
  context.clip();
  for (const prop of stacked()) paintProp(context, prop);
});

watch("prop stack scene", updatePictures);
