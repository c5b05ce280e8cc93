// Putting characters on the map. The list is the page's own roster, less those who are there already.
import { _, lang } from "../../core/i18n.js";
import { byId, create, on, onRender, toast } from "../../core/page.js";
import { bringIntoView, clearView, onViewChange, px, viewCentre } from "../camera.js";
import { rounded, within } from "../geometry.js";
import { scene, tokens, watch } from "../records.js";
import { select } from "../selection.js";
import { sendCommand } from "../server.js";
import { addPainted, COLOURS, groups, pointerLayer } from "../stage.js";
import { registerTool, toolName, trayControls } from "../toolbox.js";

const MAX_LISTED = 24;
let tapped = null;
const spot = () => tapped ?? viewCentre();

export function unplaced() {
  const rows = [...document.querySelectorAll(scene?.gm ? "#roster li" : "#roster .yours")];
  const candidates = rows.map((row) => ({
    id: row.id.replace("character-", ""),
    name: row.querySelector("bdi")?.textContent ?? "",
    // On a scene that only some were sent to, they are the party.
    hero: row.matches(".hero") && (!scene?.apart || scene.players.includes(row.dataset.player)),
  }));
  return candidates.filter(({ id }) => !tokens.has(id));
}

export async function placeTokens(characters) {
  const { x, y } = spot();
  const hidden = toolName === "cast" && scene.gm && trayControls().concealed.checked;
  if (!(await sendCommand("place_tokens", { characters, x: rounded(x), y: rounded(y), hidden }))) return;
  const placed = characters.filter((id) => tokens.has(id));
  if (placed.length) bringIntoView(tokens.get(placed[0]));
  else if (!scene?.gm) toast(_("Only the GM can bring that token into view."));
  select(placed);
}

function placeButton({ id, name }) {
  const ariaLabel = _("Place {name}", { name });
  return create("button", { type: "button", className: "small", value: id, textContent: name, ariaLabel });
}

function showList() {
  if (toolName !== "cast" || !scene) return;
  const [candidates, words] = [unplaced(), trayControls().search.value.toLowerCase()];
  const listed = candidates.filter(({ name }) => name.toLowerCase().includes(words)).slice(0, MAX_LISTED);
  trayControls().search.hidden = candidates.length <= MAX_LISTED && !words;
  byId("map-nobody").hidden = candidates.length > 0;
  byId("map-party").hidden = candidates.filter(({ hero }) => hero).length < 2;
  const box = byId("map-cast");
  if (box.listed === JSON.stringify(listed)) return;
  box.listed = JSON.stringify(listed);
  const focused = box.contains(document.activeElement);
  box.replaceChildren(...listed.map(placeButton));
  if (focused) (box.firstElementChild ?? byId("map-surface")).focus();
}

addPainted(groups.overlays, (context) => {
  if (toolName !== "cast") return;
  context.beginPath();
  context.arc(spot().x, spot().y, px(14), 0, 7);
  context.setLineDash([px(6), px(5)]);
  for (const { colour, width } of [
    { colour: "#000a", width: 5 },
    { colour: COLOURS.white, width: 2.5 },
  ]) {
    context.strokeStyle = colour;
    context.lineWidth = px(width);
    context.stroke();
  }
});

registerTool("cast", {
  tap(point) {
    tapped = point;
    pointerLayer.batchDraw();
  },
  show() {
    tapped = null;
    pointerLayer.batchDraw();
    showList();
  },
});

onViewChange(() => {
  if (tapped && !within(clearView(), tapped)) tapped = null;
});
on("click", "#map-cast button", (button, { detail }) => detail < 2 && placeTokens([button.value]));
on("click", "#map-party", () =>
  placeTokens(
    unplaced()
      .filter(({ hero }) => hero)
      .map(({ id }) => id),
  ),
);
on("input", "#map-tray-cast", showList);
on("submit", "#map-tray-cast", async () => {
  const { newcomers } = trayControls();
  if (!newcomers?.value.trim()) return;
  const added = await sendCommand("add_opponents", { scene: undefined, name: newcomers.value, language: lang });
  if (!added) return;
  newcomers.value = "";
  placeTokens(added.character_ids);
});
onRender(showList);
watch("token scene", showList);
