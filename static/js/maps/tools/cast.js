// Putting characters on the map. The list is the page's own roster, less those who are there already.
import { byId, on, onRender } from "../../page.js";
import { toast } from "../../toasts.js";
import { bringIntoView, middle, onLook, px, view } from "../camera.js";
import { rounded, within } from "../geometry.js";
import { scene, tokens, watch } from "../records.js";
import { select } from "../selection.js";
import { INK, live, painted, parts } from "../stage.js";
import { offer, options, toolName } from "../toolbox.js";
import { act } from "../wire.js";

const MOST_LISTED = 24;
let tapped = null;
const spot = () => tapped ?? middle();

export function absent() {
  const rows = [...document.querySelectorAll(scene?.gm ? "#roster > li" : "#roster > .yours")];
  const cast = rows.map((row) => ({ id: row.id.replace("character-", ""), name: row.querySelector("bdi").textContent, hero: row.matches(".hero") }));
  return cast.filter(({ id }) => !tokens.has(id));
}

export async function place(characters) {
  const { x, y } = spot();
  const hidden = toolName === "cast" && scene.gm && options().concealed.checked;
  if (!(await act("place_tokens", { characters, x: rounded(x), y: rounded(y), hidden }))) return;
  const placed = characters.filter((id) => tokens.has(id));
  if (placed.length) bringIntoView(tokens.get(placed[0]));
  else if (!scene?.gm) toast("Only the GM can bring that token into view.");
  select(placed);
}

function list() {
  if (toolName !== "cast" || !scene) return;
  const [cast, words] = [absent(), options().search.value.toLowerCase()];
  const listed = cast.filter(({ name }) => name.toLowerCase().includes(words)).slice(0, MOST_LISTED);
  options().search.hidden = cast.length <= MOST_LISTED && !words;
  byId("map-nobody").hidden = cast.length > 0;
  byId("map-party").hidden = cast.filter(({ hero }) => hero).length < 2;
  const box = byId("map-cast");
  if (box.listed === JSON.stringify(listed)) return;
  box.listed = JSON.stringify(listed);
  const focused = box.contains(document.activeElement);
  box.replaceChildren(...listed.map(({ id, name }) => Object.assign(document.createElement("button"), { type: "button", className: "small", value: id, textContent: name, ariaLabel: `Place ${name}` })));
  if (focused) (box.firstElementChild ?? byId("map-surface")).focus();
}

painted(parts.marks, (context) => {
  if (toolName !== "cast") return;
  context.beginPath();
  context.arc(spot().x, spot().y, px(14), 0, 7);
  context.setLineDash([px(6), px(5)]);
  for (const [colour, width] of [["#000a", 5], [INK.white, 2.5]]) {
    context.strokeStyle = colour;
    context.lineWidth = px(width);
    context.stroke();
  }
});

offer("cast", {
  tap(point) {
    tapped = point;
    live.batchDraw();
  },
  show() {
    tapped = null;
    live.batchDraw();
    list();
  },
});

onLook(() => tapped && !within(view, tapped) && (tapped = null));
on("click", "#map-cast button", (button, { detail }) => detail < 2 && place([button.value]));
on("click", "#map-party", () => place(absent().filter(({ hero }) => hero).map(({ id }) => id)));
on("input", "#map-tray-cast", list);
on("submit", "#map-tray-cast", async () => {
  const { newcomers } = options();
  if (!newcomers?.value.trim()) return;
  const added = await act("add_opponents", { scene: undefined, name: newcomers.value });
  if (!added) return;
  newcomers.value = "";
  place(added.character_ids);
});
onRender(list);
watch("token scene", list);
