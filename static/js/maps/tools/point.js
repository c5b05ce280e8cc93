// Pointing at things for the table: the ping and the ruler.
import { tell } from "../../connection.js";
import { flat, rounded } from "../geometry.js";
import { scene } from "../records.js";
import { tokenAt } from "../tokens.js";
import { offer, options } from "../toolbox.js";
import { stream } from "../wire.js";

const MOST_POINTS = 20;
const LEFT_LYING_MS = 30_000;
let ruler = null;

export function ping({ x, y }, focus = false) {
  tell({ type: "beacon", scene: scene.id, x: rounded(x), y: rounded(y), focus });
}

offer("ping", { tap: (point) => ping(point, options().focus?.checked) });

function putAway() {
  const was = ruler;
  ruler = null;
  clearTimeout(was?.timer);
  was?.signal.end({ ...was.about, points: [] });
  return Boolean(was);
}

function lay(start) {
  putAway();
  const token = tokenAt(start, 0);
  ruler = { signal: stream("ruler"), points: [token ?? start], about: { character: token?.id ?? null, shared: options().shared?.checked ?? false } };
}

function stretch(end) {
  if (!ruler) return;
  ruler.signal.say({ ...ruler.about, points: flat([...ruler.points, end]), snap: !end.alt });
  clearTimeout(ruler.timer);
  ruler.timer = setTimeout(putAway, LEFT_LYING_MS);
}

// It stays after the finger lifts, since that is when it can be read.
offer("ruler", {
  drag(start) {
    lay(start);
    const drop = (end) => ruler?.points.push(end);
    return { move: stretch, drop, cancel: putAway };
  },
  tap(point) {
    if (!ruler || ruler.points.length === MOST_POINTS) {
      lay(point);
      return stretch(point);
    }
    stretch(point);
    ruler.points.push(point);
  },
  cancel: putAway,
  finish: putAway,
});
