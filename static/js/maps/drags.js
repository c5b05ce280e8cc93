// Dragging tokens. Everyone sees them move, and only the drop is stored.
import { _ } from "../core/i18n.js";
import { toast } from "../core/page.js";
import { clamp, distance, flatten, rounded } from "./geometry.js";
import { hidePath, SIGNAL_TIMEOUT_MS, showPath } from "./overlays.js";
import { onSignal, scene, tokens } from "./records.js";
import { announce, describe } from "./screen-reader.js";
import { sendCommand, signalStream } from "./server.js";
import { COLOURS } from "./stage.js";
import { radiusOf } from "./token-painting.js";
import { positionOf, releaseDragged, showDragged } from "./tokens.js";

const [MAX_SIGNALLED, MAX_WAYPOINTS, PATH_TAKEN_MS] = [50, 20, 2500];
const VERDICT_COLOURS = { free: COLOURS.white, move: COLOURS.good, double: COLOURS.turn };
const timeouts = new Map();
/** This person's drag: its leading token and its `addWaypoint`. */
let ownDrag = null;

/** Adds a waypoint where the dragged tokens are now. */
export const markWaypoint = () => ownDrag?.addWaypoint();

/** Starts to drag some tokens. The first leads, and the rest keep their places around it. */
export function startDrag(group) {
  const [owner, signal] = [Symbol(), signalStream("drag")];
  const starts = new Map(group.map((token) => [token.id, positionOf(token)]));
  const [[, origin]] = starts;
  const waypoints = [];
  /** @type {{scene: string, moves: Point[], waypoints?: number[], snap?: boolean}} */
  let fields = { scene: scene.id, moves: [] };
  ownDrag = { token: group[0], addWaypoint };
  hidePath("taken");

  const sendSignal = () => signal.update({ ...fields, moves: fields.moves.slice(0, MAX_SIGNALLED) });

  function addWaypoint() {
    const [here] = fields.moves;
    if (!here || !distance(here, waypoints.at(-1) ?? origin)) return;
    if (waypoints.length === MAX_WAYPOINTS) {
      return toast(_("A move can have at most {limit} waypoints.", { limit: MAX_WAYPOINTS }));
    }
    waypoints.push(here);
    fields = { ...fields, waypoints: flatten(waypoints) };
    announce(_("Waypoint {number}.", { number: waypoints.length }));
    sendSignal();
  }

  function release() {
    signal.stop();
    hidePath("drag");
    ownDrag = null;
  }

  function putBack() {
    if (!ownDrag) signal.end({ ...fields, moves: fields.moves.slice(0, MAX_SIGNALLED), done: true });
    releaseDragged(owner);
  }

  return {
    origin,
    move(to, { snap = true, glides = false } = {}) {
      const shifted = ({ x, y }) => ({
        x: clamp(x + to.x - origin.x, 0, scene.width),
        y: clamp(y + to.y - origin.y, 0, scene.height),
      });
      const places = new Map([...starts].map(([id, start]) => [id, shifted(start)]));
      const moves = [...places].map(([character, { x, y }]) => ({ character, x: rounded(x), y: rounded(y) }));
      fields = { ...fields, moves, snap };
      showDragged(owner, places, glides);
      sendSignal();
    },
    /** The tokens stay where they were dropped until the server has said where they are. */
    async drop(free = false) {
      release();
      const moved = await sendCommand("move_tokens", { ...fields, free: free && scene?.gm });
      putBack();
      if (moved?.stopped) toast(_("A closed door is in the way."), { kind: "note" });
      // A move by a tap has shown no path beforehand.
      if (moved?.way?.length > 4) {
        showPath("taken", { points: moved.way }, COLOURS.white, radiusOf(group[0]), PATH_TAKEN_MS);
      }
      if (moved && tokens.has(group[0].id)) announce(describe(tokens.get(group[0].id)));
    },
    cancel() {
      release();
      putBack();
    },
  };
}

onSignal("drag", ({ moves, done, measure, yours }, seat) => {
  if (yours && ownDrag) {
    if (!measure || done) return;
    showPath("drag", measure, VERDICT_COLOURS[measure.verdict] ?? COLOURS.bad, radiusOf(ownDrag.token));
    announce(measure.text);
  } else if (!yours) {
    clearTimeout(timeouts.get(seat));
    timeouts.set(seat, setTimeout(releaseDragged, SIGNAL_TIMEOUT_MS, seat));
    showDragged(seat, new Map(done ? [] : moves.map(({ character, x, y }) => [character, { x, y }])), true);
  }
});
