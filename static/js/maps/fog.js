// Shading: fog, remembered ground, the GM's paint, lamplight and hindering ground.
// What players may not see never came in the picture.
import { px, view } from "./camera.js";
import { overlap, pathOf, within } from "./geometry.js";
import { ground, lights, scene, single, tokens, watch } from "./records.js";
import { addPainted, COLOURS, fogLayer, groundLayer, groups } from "./stage.js";

const TORCH_COLOUR = "#ffb957";
let [paint, hindering] = [null, null];

watch("sight ground scene", () => fogLayer.batchDraw());
watch("paint", () => {
  const areas = single("paint");
  paint = areas && { covered: pathOf(areas.covered, true), revealed: pathOf(areas.revealed, true) };
  fogLayer.batchDraw();
});
watch("token light", () => scene?.dark && fogLayer.batchDraw());
watch("hindering", () => {
  hindering = single("hindering") && pathOf(single("hindering").area, true);
  groundLayer.batchDraw();
});

function paintLamplight(context) {
  const torches = [...tokens.values()].filter((token) => token.light && !token.hidden);
  const lamps = [
    ...lights.values(),
    ...torches.map(({ x, y, light }) => ({ x, y, radius: light * scene.cell, colour: TORCH_COLOUR })),
  ];
  context.clip(single("sight").path, "evenodd");
  for (const { x, y, radius, colour } of lamps.filter((lamp) => within(view, lamp, lamp.radius))) {
    const glow = context.createRadialGradient(x, y, 0, x, y, radius);
    glow.addColorStop(0, `${colour}40`);
    glow.addColorStop(1, `${colour}00`);
    context.fillStyle = glow;
    context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}

addPainted(groups.fog, (context) => {
  if (!single("sight")) return;
  // One path, since the sectors overlap a little and would be darker there.
  const known = new Path2D();
  for (const { box, path } of ground.values()) if (overlap(box, view)) known.addPath(path);
  context.fillStyle = COLOURS.night;
  context.globalAlpha = scene.gm ? 0.52 : 1;
  context.fillRect(-px(2), -px(2), scene.width + px(4), scene.height + px(4));
  context.globalCompositeOperation = "destination-out";
  context.globalAlpha = 0.45;
  context.fill(known, "nonzero");
  context.globalAlpha = 1;
  context.fill(single("sight").path, "evenodd");
  context.globalCompositeOperation = "source-over";
  if (scene.dark && scene.fog === "sight") paintLamplight(context);
});

function hatch(context, area, colour, line) {
  context.save();
  context.fillStyle = colour;
  context.fill(area, "evenodd");
  context.strokeStyle = line;
  context.lineWidth = px(1.5);
  context.stroke(area);
  context.clip(area, "evenodd");
  context.beginPath();
  const gap = Math.max(scene.cell / 4, px(7));
  for (
    let sum = Math.floor((view.x + view.y) / gap) * gap;
    sum < view.x + view.y + view.width + view.height;
    sum += gap
  ) {
    context.moveTo(sum - view.y, view.y);
    context.lineTo(sum - view.y - view.height, view.y + view.height);
  }
  context.stroke();
  context.restore();
}

addPainted(groups.fog, (context) => {
  if (!paint) return;
  hatch(context, paint.covered, "#6b4fd650", `${COLOURS.secret}70`);
  for (const { colour, dashes } of [
    { colour: COLOURS.night, dashes: [] },
    { colour: COLOURS.white, dashes: [px(6), px(5)] },
  ]) {
    context.strokeStyle = colour;
    context.lineWidth = px(1.5);
    context.setLineDash(dashes);
    context.stroke(paint.revealed);
  }
});

addPainted(
  groups.hindering,
  (context) => hindering && scene.kind !== "mood" && hatch(context, hindering, "#c9772b30", "#a85a14b0"),
);
