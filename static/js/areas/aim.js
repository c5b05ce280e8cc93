// The area that this person is aiming. The server answers each change with its outline and who is inside.
import { areas, onSignal, scene, watch } from "../maps/records.js";
import { signalStream } from "../maps/server.js";
import { hideAim, setPicked, showAim } from "./painting.js";

const OWN = "own";
const listeners = [];
let signal = null;
let stretch = null;

/** What has been asked for: the fields of a command's `area`. Null while the Area tool is not in use. */
export let aim = null;
/** The server's last answer. */
export let answer = null;
/** Until it is placed, the area follows the pointer and ticks nobody. */
export let isPlaced = false;
/** The area on the map that is being aimed again, if it is one. */
export const picked = () => areas.get(pickedId);
let pickedId = null;

export const onAim = (handle) => listeners.push(handle);

function changed() {
  setPicked(pickedId);
  for (const handle of listeners) handle();
}

const ask = () => signal?.update({ area: aim, stretch, shared: isPlaced });
const fieldsOf = ({ shape, size, x, y, angle }) => ({ scene: scene.id, shape, size, x, y, angle, snap: false });

/** The area as it is drawn, which is what an attack must hit. */
export const drawnArea = () => (isPlaced && answer && scene ? fieldsOf(answer.aim) : null);

/** With `to`, the server picks the size and direction that reach that point. */
export function adjust(changes, { to = null, place = true } = {}) {
  signal ??= signalStream("aiming");
  aim = { scene: scene.id, ...aim, ...changes };
  stretch = to && [to.x, to.y];
  // What was drawn before it was placed may be somewhere else.
  if (place && !isPlaced) answer = null;
  isPlaced ||= place;
  ask();
  changed();
}

/** Aims an area that lies on the map, or with null goes on with a copy of it. */
export function pick(id) {
  pickedId = id;
  if (picked()?.aim) adjust(fieldsOf(picked().aim));
  else changed();
}

export function putAway() {
  signal?.end({ area: null, shared: isPlaced });
  signal = aim = answer = stretch = pickedId = null;
  isPlaced = false;
  hideAim(OWN);
  changed();
}

onSignal("aiming", (value, seat) => {
  if (!value.yours) return showAim(seat, value);
  if (!aim || !value.aim) return;
  answer = value;
  if (stretch) aim = { ...aim, size: value.aim.size, angle: value.aim.angle };
  showAim(OWN, value, isPlaced);
  changed();
});

watch("token door wall sight ground", () => aim && ask());
watch("area", (ids) => ids.has(pickedId) && pick(picked()?.aim ? pickedId : null));
