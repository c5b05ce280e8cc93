// Making a prop or a token from a picture of the library.
import { lang } from "../core/i18n.js";
import { viewCentre } from "../maps/camera.js";
import { rounded } from "../maps/geometry.js";
import { scene } from "../maps/records.js";
import { select } from "../maps/selection.js";
import { sendCommand } from "../maps/server.js";
import { selectTool } from "../maps/toolbox.js";
import { pickWithTool } from "./picked.js";

/** `kind` is "prop" or "token", and `fields` are more for the command. Returns whether it was made. */
export async function placePicture(kind, picture, fields = {}, { x, y } = viewCentre()) {
  const command = { scene: scene?.id, picture, x: rounded(x), y: rounded(y), ...fields };
  const reply = await (kind === "prop"
    ? sendCommand("add_prop", command)
    : sendCommand("add_picture_token", { ...command, language: lang }));
  if (!reply || scene?.id !== command.scene) return Boolean(reply);
  if (kind === "prop") pickWithTool(reply.prop_id);
  else {
    selectTool("move");
    // In a fight the next tap is for a target, and a drag must not move them all as one.
    select(fields.fight ? [] : reply.character_ids);
  }
  return true;
}
