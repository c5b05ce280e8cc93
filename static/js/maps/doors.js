// Opening and closing doors with a tap.
import { _ } from "../core/i18n.js";
import { toast } from "../core/page.js";
import { distance } from "./geometry.js";
import { scene } from "./records.js";
import { sendCommand } from "./server.js";
import { positionOf, tokenAt } from "./tokens.js";
import { badgeRadius, doorAt, middleOf } from "./walls.js";

/** The locked doors that this GM has tapped open. */
const unlocked = new Set();

/** The `token` or the `door` that a tap means. A badge is small, so it comes before a token's edge. */
export function tokenOrDoorAt(point) {
  const door = doorAt(point, point.reach * 1.2);
  if (!door || door.state === "window") return { token: tokenAt(point, point.reach) };
  const [token, away] = [tokenAt(point, 0), distance(point, middleOf(door))];
  const onBadge = token && away <= badgeRadius() && away < distance(point, positionOf(token));
  return token && !onBadge ? { token } : { door };
}

/** Only a GM is told that a door is locked, and their tap opens it. Shutting it again offers to lock it. */
export async function toggleDoor({ id, state }) {
  const door = { scene: scene.id, door: id };
  if (!(await sendCommand("set_door", { ...door, state: state === "open" ? "closed" : "open" }))) return;
  if (state === "locked") {
    unlocked.add(id);
    toast(_("You unlocked the door and opened it."), { key: "unlocked", kind: "note" });
  } else if (unlocked.delete(id) && state === "open") {
    const lock = () => sendCommand("set_door", { ...door, state: "locked" });
    toast(_("The door is shut, and no longer locked."), {
      key: "unlocked",
      kind: "note",
      actions: [[_("Lock it again"), lock], [_("Leave it unlocked")]],
    });
  }
}
