// Opening and closing doors with a tap.
import { toast } from "../toasts.js";
import { badgeRadius, doorAt, middleOf } from "./fixtures.js";
import { distance } from "./geometry.js";
import { scene } from "./records.js";
import { positionOf, tokenAt } from "./tokens.js";
import { act } from "./wire.js";

/** The `token` or the `door` that a tap means. A badge is small, so it comes before a token's edge. */
export function tokenOrDoorAt(point) {
  const door = doorAt(point, point.reach * 1.2);
  if (!door || door.state === "window") return { token: tokenAt(point, point.reach) };
  const [token, away] = [tokenAt(point, 0), distance(point, middleOf(door))];
  const onBadge = token && away <= badgeRadius() && away < distance(point, positionOf(token));
  return token && !onBadge ? { token } : { door };
}

/** Only a GM is told that a door is locked, and their tap opens it. */
export async function toggleDoor({ id, state }) {
  const door = { scene: scene.id, door: id };
  if (!(await act("set_door", { ...door, state: state === "open" ? "closed" : "open" })) || state !== "locked") return;
  const actions = { "Lock it again": () => act("set_door", { ...door, state: "locked" }), "Leave it unlocked"() {} };
  toast("The door that you opened is no longer locked.", { key: `unlocked-${id}`, kind: "note", actions });
}
