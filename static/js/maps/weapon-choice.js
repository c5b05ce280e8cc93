// When the weapon on a token's card cannot attack the target, the card changes to the first one that can.
import { postJson } from "../core/connection.js";
import { byId, listen, on } from "../core/page.js";

/** The turn in which the person last picked a weapon, which then stays. */
let pickedIn = null;
let isChanging = false;
/** The refusal that each menu last met. */
const refusals = new WeakMap();

const turn = () => byId("turn").dataset.turn;
const isAllowed = (command) =>
  postJson(`${document.body.dataset.api}/preview`, command)
    .then((response) => response.json())
    .then(({ chance }) => typeof chance === "number")
    .catch(() => false);

function change(menu, weapon) {
  menu.value = weapon;
  isChanging = true;
  for (const type of ["input", "change"]) menu.dispatchEvent(new Event(type, { bubbles: true }));
  isChanging = false;
}

on("change", "#tracker .attack [name=weapon], #map-attack [name=weapon]", () => {
  if (!isChanging) pickedIn = turn();
});

listen("chance", async ({ button, command, answer }) => {
  const menu = button.matches("#map-attack .primary") && button.form.elements.weapon;
  if (!menu) return;
  // A refusal that no weapon avoids comes again with every change at the table.
  const refusal = answer.detail && JSON.stringify([command, answer.detail]);
  if (refusal === refusals.get(menu)) return;
  refusals.set(menu, refusal);
  if (!refusal || !command.targets?.length || command.area) return;
  const isWanted = () => menu.isConnected && refusals.get(menu) === refusal && pickedIn !== turn();
  // Picking a weapon that has an area would start aiming it.
  for (const { value } of menu.querySelectorAll("option:not(:checked, [data-shape])")) {
    if (isWanted() && (await isAllowed({ ...command, weapon: value })) && isWanted()) return change(menu, value);
  }
});
