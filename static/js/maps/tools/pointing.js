// Pointing at things for the table: the ping and the ruler.
import { sendFrame } from "../../core/connection.js";
import { flatten, rounded } from "../geometry.js";
import { scene } from "../records.js";
import { signalStream } from "../server.js";
import { tokenAt } from "../tokens.js";
import { registerTool, trayControls } from "../toolbox.js";

const MAX_POINTS = 20;
const RULER_TIMEOUT_MS = 30_000;
/** @type {{signal: ReturnType<typeof signalStream>, points: Point[], fields: object, timer?: number}} */
let ruler = null;

export function ping({ x, y }, focus = false) {
  sendFrame({ type: "beacon", scene: scene.id, x: rounded(x), y: rounded(y), focus });
}

registerTool("ping", { tap: (point) => ping(point, trayControls().focus?.checked) });

function removeRuler() {
  const was = ruler;
  ruler = null;
  clearTimeout(was?.timer);
  was?.signal.end({ ...was.fields, points: [] });
  return Boolean(was);
}

function startRuler(start) {
  removeRuler();
  const token = tokenAt(start, 0);
  ruler = {
    signal: signalStream("ruler"),
    points: [token ?? start],
    fields: { character: token?.id ?? null, shared: trayControls().shared?.checked ?? false },
  };
}

function stretchRuler(end) {
  if (!ruler) return;
  ruler.signal.update({ ...ruler.fields, points: flatten([...ruler.points, end]), snap: !end.alt });
  clearTimeout(ruler.timer);
  ruler.timer = setTimeout(removeRuler, RULER_TIMEOUT_MS);
}

// The ruler stays after the finger lifts, since that is when it can be read.
registerTool("ruler", {
  drag(start) {
    startRuler(start);
    const drop = (end) => ruler?.points.push(end);
    return { move: stretchRuler, drop, cancel: removeRuler };
  },
  tap(point) {
    if (!ruler || ruler.points.length === MAX_POINTS) {
      startRuler(point);
      return stretchRuler(point);
    }
    stretchRuler(point);
    ruler.points.push(point);
  },
  cancel: removeRuler,
  finish: removeRuler,
});
