// Offering back what a refused command said, where its box no longer has it.
import { traits } from "../connection.js";
import { _ } from "../i18n.js";
import { all, dismiss, toast } from "../page.js";

export function offerBack({ command, reply, madeInPause, adopted }, { offerText, sendAgain }) {
  const { textField = "" } = traits[command.type] ?? {};
  // A sheet's field shows its own refusals, unless its page has gone.
  const text = command[textField] ?? (adopted && typeof command.value === "string" && command.value);
  const box = text && all("#table :is(input, textarea)").find(({ value }) => value.includes(text));
  if (text && !box) {
    dismiss(reply.detail);
    offerText({
      reason: reply.paused ? _("The table was paused, so this was not rolled:") : reply.detail,
      text,
      command,
    });
  } else if (reply.paused && !madeInPause) {
    dismiss(reply.detail);
    // The roll is offered in one place only, or it could be made twice.
    if (box) box.value = box.value.replace(text, "").trim();
    const message = text
      ? _("The table was paused, so “{text}” was not rolled. Send it once play goes on.", { text })
      : _("The table was paused, so your last action was not made. Send it once play goes on.");
    toast(message, {
      key: command.id,
      kind: "note",
      actions: [[_("Send it"), () => sendAgain(command)], [_("Discard")]],
    });
  } else if (adopted) {
    const message = _("Something that you did earlier could not be done. {reason}", { reason: reply.detail });
    toast(message, { actions: [[_("Close")]] });
  }
}
