// Asking what to do with an edit of a sheet's field that was refused.
import { _ } from "../core/i18n.js";
import { byId, toast } from "../core/page.js";

/** `overwrite` is given if someone else has changed the field. */
export function ask(id, detail, savedValue, drop, overwrite) {
  const near = byId(id);
  if (!overwrite) return toast(detail, { key: id, near, actions: [[_("Put it back"), drop]] });
  const theirs = near && _("It now says “{value}”.", { value: String(savedValue(near) ?? "").slice(0, 200) });
  toast(theirs ? `${detail} ${theirs}` : detail, {
    key: id,
    near,
    actions: [
      [_("Keep mine"), overwrite],
      [_("Keep theirs"), drop],
    ],
  });
}
