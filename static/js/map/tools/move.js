// The tool that is in hand unless another is: selecting and moving tokens, opening doors, and a held finger to ping.
import { byId } from "../../page.js";
import { pan } from "../camera.js";
import { toggleDoor, tokenOrDoorAt } from "../doors.js";
import { pickUp } from "../drags.js";
import { boxOf, within } from "../geometry.js";
import { abandon } from "../gestures.js";
import { tokens } from "../records.js";
import { choose, chooseNobody, select, selected, selection } from "../selection.js";
import { outline } from "../sketch.js";
import { INK, surface } from "../stage.js";
import { hover, tokenAt } from "../tokens.js";
import { offer } from "../toolbox.js";
import { ping } from "./point.js";

const pressed = (id) => byId(id)?.ariaPressed === "true";
export const adding = (point) => point.shift || pressed("map-several");
export const movable = () => selection().filter((token) => token.can_move);

function dragTokens(token, start) {
  if (!selected.has(token.id)) select([...(adding(start) ? selected : []), token.id]);
  const hand = pickUp([token, ...movable().filter((other) => other.id !== token.id)]);
  return {
    move: ({ x, y, alt }) => hand.move({ x: hand.origin.x + x - start.x, y: hand.origin.y + y - start.y }, { snap: !alt }),
    drop: ({ ctrl }) => hand.drop(ctrl),
    cancel: hand.cancel,
  };
}

function dragBox(start) {
  const box = outline("rect", { colour: INK.sky, fill: `${INK.sky}33` });
  return {
    move: (point) => box.through([start, point]),
    drop(point) {
      box.remove();
      select([...selected, ...[...tokens.values()].filter((token) => token.can_move && within(boxOf(start, point), token)).map(({ id }) => id)]);
    },
    cancel: box.remove,
  };
}

function sendTo(point) {
  const hand = pickUp(movable());
  byId("map-send").ariaPressed = false;
  hand.move(point, { glides: true });
  hand.drop();
}

/** The card that comes up must not cover the token, which may be dragged next. */
function pick(token, point) {
  choose(token, adding(point));
  const card = document.querySelector(".map-card")?.getBoundingClientRect();
  if (card?.height && within(card, point.screen, 12)) pan(0, point.screen.y - card.top + 48);
}

offer("move", {
  tap(point) {
    if (pressed("map-send") && movable().length) return sendTo(point);
    const { token, door } = tokenOrDoorAt(point);
    if (token) pick(token, point);
    else if (door) toggleDoor(door);
    else if (!point.shift) chooseNobody();
  },
  drag(start) {
    const token = tokenAt(start, start.reach);
    if (token?.can_move) return dragTokens(token, start);
    return adding(start) ? dragBox(start) : null;
  },
  hold(point) {
    // Someone resting on a token is about to move it.
    if (tokenAt(point, point.reach)?.can_move || adding(point)) return;
    abandon();
    ping(point);
  },
  hover(point) {
    const { token, door } = tokenOrDoorAt(point);
    hover(token?.id);
    surface.dataset.over = token?.can_move ? "own" : token || door ? "thing" : "";
  },
  leave: () => hover(undefined),
});
