// Opening and closing doors with a tap.
import { toast } from "../toasts.js";
import { badgeRadius, doorAt, middleOf } from "./fixtures.js";
import { distance } from "./geometry.js";
import { scene } from "./records.js";
import { positionOf, tokenAt } from "./tokens.js";
import { act } from "./wire.js";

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
  const [door, look] = [{ scene: scene.id, door: id }, { key: "unlocked", kind: "note" }];
  if (!(await act("set_door", { ...door, state: state === "open" ? "closed" : "open" }))) return;
  if (state === "locked") {
    unlocked.add(id);
    toast("You unlocked the door and opened it.", look);
  } else if (unlocked.delete(id) && state === "open") {
    const actions = { "Lock it again": () => act("set_door", { ...door, state: "locked" }), "Leave it unlocked"() {} };
    toast("The door is shut, and no longer locked.", { ...look, actions });
  }
}
