// Tokens in someone's hand. Everyone sees them move, and only the drop is stored.
import { toast } from "../toasts.js";
import { radiusOf } from "./face.js";
import { clamp, distance, flat, rounded } from "./geometry.js";
import { hideWay, showWay, SILENCE_MS } from "./marks.js";
import { hear, scene, tokens } from "./records.js";
import { announce, describe } from "./speech.js";
import { INK } from "./stage.js";
import { carry, letGo, positionOf } from "./tokens.js";
import { act, stream } from "./wire.js";

const [MOST_SIGNALLED, MOST_WAYPOINTS, WAY_TAKEN_MS] = [50, 20, 2500];
const VERDICTS = { free: INK.white, move: INK.good, double: INK.turn };
const silences = new Map();
/** The token that leads, and its `addWaypoint`. */
let inHand = null;

/** Make the way of the tokens in hand pass through where they are now. */
export const markWaypoint = () => inHand?.addWaypoint();

/** Take up some tokens. The first leads, and the rest keep their places around it. */
export function pickUp(group) {
  const [hand, signal] = [Symbol(), stream("drag")];
  const starts = new Map(group.map((token) => [token.id, positionOf(token)]));
  const [[, origin]] = starts;
  const waypoints = [];
  let fields = { scene: scene.id, moves: [] };
  inHand = { token: group[0], addWaypoint };
  hideWay("taken");

  const say = () => signal.say({ ...fields, moves: fields.moves.slice(0, MOST_SIGNALLED) });

  function addWaypoint() {
    const [here] = fields.moves;
    if (!here || !distance(here, waypoints.at(-1) ?? origin)) return;
    if (waypoints.length === MOST_WAYPOINTS) return toast(`A move can have at most ${MOST_WAYPOINTS} waypoints.`);
    waypoints.push(here);
    fields = { ...fields, waypoints: flat(waypoints) };
    announce(`Waypoint ${waypoints.length}.`);
    say();
  }

  function release() {
    signal.stop();
    hideWay("drag");
    inHand = null;
  }

  function putBack() {
    if (!inHand) signal.end({ ...fields, moves: fields.moves.slice(0, MOST_SIGNALLED), done: true });
    letGo(hand);
  }

  return {
    origin,
    move(to, { snap = true, glides = false } = {}) {
      const shifted = ({ x, y }) => ({ x: clamp(x + to.x - origin.x, 0, scene.width), y: clamp(y + to.y - origin.y, 0, scene.height) });
      const places = new Map([...starts].map(([id, start]) => [id, shifted(start)]));
      const moves = [...places].map(([character, { x, y }]) => ({ character, x: rounded(x), y: rounded(y) }));
      fields = { ...fields, moves, snap };
      carry(hand, places, glides);
      say();
    },
    /** They stay where they were dropped until the server has said where they are. */
    async drop(free = false) {
      release();
      const moved = await act("move_tokens", { ...fields, free: free && scene?.gm });
      putBack();
      if (moved?.stopped) toast("A closed door is in the way.", { kind: "note" });
      // A tap shows no way beforehand.
      if (moved?.way?.length > 4) showWay("taken", { points: moved.way }, INK.white, radiusOf(group[0]), WAY_TAKEN_MS);
      if (moved && tokens.has(group[0].id)) announce(describe(tokens.get(group[0].id)));
    },
    cancel() {
      release();
      putBack();
    },
  };
}

hear("drag", ({ moves, done, measure, yours }, seat) => {
  if (yours && inHand) {
    if (!measure || done) return;
    showWay("drag", measure, VERDICTS[measure.verdict] ?? INK.bad, radiusOf(inHand.token));
    announce(measure.text);
  } else if (!yours) {
    clearTimeout(silences.get(seat));
    silences.set(seat, setTimeout(letGo, SILENCE_MS, seat));
    carry(seat, new Map(done ? [] : moves.map(({ character, x, y }) => [character, { x, y }])), true);
  }
});
