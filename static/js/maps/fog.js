// Shading: fog, remembered ground, the GM's paint, lamplight and hindering ground.
// What players may not see never came in the tiles.
import { px, view } from "./camera.js";
import { pathOf, within } from "./geometry.js";
import { lights, only, scene, tokens, watch } from "./records.js";
import { ground, INK, painted, parts, veil } from "./stage.js";

const TORCH = "#ffb957";
let [known, seen, paint, hindering] = [null, null, null, null];

watch("fog scene", () => {
  const fog = only("fog");
  [known, seen] = fog ? [pathOf(fog.ground, true), pathOf(fog.sight, true)] : [];
  veil.batchDraw();
});
watch("paint", () => {
  const areas = only("paint");
  paint = areas && { covered: pathOf(areas.covered, true), revealed: pathOf(areas.revealed, true) };
  veil.batchDraw();
});
watch("token light", () => scene?.dark && veil.batchDraw());
watch("hindering", () => {
  hindering = only("hindering") && pathOf(only("hindering").area, true);
  ground.batchDraw();
});

function lamplight(context) {
  const torches = [...tokens.values()].filter((token) => token.light && !token.hidden);
  const lamps = [...lights.values(), ...torches.map(({ x, y, light }) => ({ x, y, radius: light * scene.cell, colour: TORCH }))];
  context.clip(seen, "evenodd");
  for (const { x, y, radius, colour } of lamps.filter((lamp) => within(view, lamp, lamp.radius))) {
    const glow = context.createRadialGradient(x, y, 0, x, y, radius);
    glow.addColorStop(0, `${colour}40`);
    glow.addColorStop(1, `${colour}00`);
    context.fillStyle = glow;
    context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}

painted(parts.fog, (context) => {
  if (!known) return;
  context.fillStyle = context.strokeStyle = INK.night;
  context.globalAlpha = scene.gm ? 0.52 : 1;
  context.fillRect(-px(2), -px(2), scene.width + px(4), scene.height + px(4));
  context.globalCompositeOperation = "destination-out";
  context.globalAlpha = 0.45;
  context.fill(known, "evenodd");
  context.globalAlpha = 1;
  context.fill(seen, "evenodd");
  context.globalCompositeOperation = "source-over";
  // This hides the ragged edge of the tiles' own mask.
  context.globalAlpha = scene.gm ? 0.4 : 0.8;
  context.lineWidth = px(2);
  context.lineJoin = "bevel";
  context.stroke(known);
  context.globalAlpha = 1;
  if (scene.dark && scene.fog === "sight") lamplight(context);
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
  for (let sum = Math.floor((view.x + view.y) / gap) * gap; sum < view.x + view.y + view.width + view.height; sum += gap) {
    context.moveTo(sum - view.y, view.y);
    context.lineTo(sum - view.y - view.height, view.y + view.height);
  }
  context.stroke();
  context.restore();
}

painted(parts.fog, (context) => {
  if (!paint) return;
  hatch(context, paint.covered, "#6b4fd650", `${INK.secret}70`);
  for (const [colour, dashes] of [[INK.night, []], [INK.white, [px(6), px(5)]]]) {
    context.strokeStyle = colour;
    context.lineWidth = px(1.5);
    context.setLineDash(dashes);
    context.stroke(paint.revealed);
  }
});

painted(parts.hindering, (context) => hindering && scene.kind !== "mood" && hatch(context, hindering, "#c9772b30", "#a85a14b0"));
