// The slash commands, and what each does.
import { _ } from "../core/i18n.js";

export const COMMANDS = {
  me: _("Tell what you do"),
  as: _("Say one line as a character"),
  w: _("Whisper"),
  ooc: _("Out of character"),
  r: _("Roll dice"),
  gmroll: _("Roll for yourself and the GM"),
  blindroll: _("Roll for the GM alone"),
  x: _("Tap the X-Card"),
};
