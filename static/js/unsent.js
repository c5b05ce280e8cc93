// Offers back what could not be sent: text whose box has gone, and commands that were refused while nobody waited.
import { complain, enqueue, isAnonymous, send } from "./outbox.js";
import { keptUnsigned } from "./page.js";
import { dismiss, toast } from "./toasts.js";

// The commands that can be finished here, by the field that holds their text.
const TEXT_FIELDS = { say: "text", roll: "expression", pause_note: "text", add_boundary: "text", add_star: "text" };
const offers = new Set();
const save = () => keptUnsigned.set("unsent", [...offers]);

function sendAgain(command) {
  if (command.type === "pause_note") send({ type: "x_card" });
  (command.id ? enqueue : send)(command, (reply) => {
    if ("ack" in reply) document.dispatchEvent(new CustomEvent("unsent:done", { detail: command }));
    else complain(reply);
  });
}

/** Show text in a box of its own, which is returned. With a `command` that takes text, it can be sent from there. */
export function offerText(offer) {
  const { reason, command } = offer;
  const box = Object.assign(document.createElement("textarea"), { className: "unsent", value: offer.text, ariaLabel: "What you were writing", dir: "auto" });
  box.addEventListener("input", () => {
    offer.text = box.value;
    save();
  });
  const close = () => {
    offers.delete(offer);
    save();
  };
  const actions = {};
  if (TEXT_FIELDS[command?.type]) {
    const label = command.type === "pause_note" ? "Pause again with this note" : isAnonymous(command) ? "Send it anonymously" : "Send it";
    actions[label] = () => {
      close();
      const field = TEXT_FIELDS[command.type];
      sendAgain(box.value === command[field] ? command : { ...command, [field]: box.value, id: null });
    };
  }
  offers.add(offer);
  save();
  toast([reason, box], { key: offer, kind: "note", actions: { ...actions, Discard: close } });
  return box;
}
for (const offer of keptUnsigned.get("unsent") ?? []) offerText(offer);

document.addEventListener("outbox:refused", ({ detail: { command, reply, madeInPause, adopted } }) => {
  // A sheet's field looks after its own refusals, unless its page has gone.
  const text = command[TEXT_FIELDS[command.type]] ?? (adopted && typeof command.value === "string" && command.value);
  const box = text && [...document.querySelectorAll("#table :is(input, textarea)")].find(({ value }) => value.includes(text));
  if (text && !box) {
    dismiss(reply.detail);
    offerText({ reason: reply.paused ? "The table was paused, so this was not rolled:" : reply.detail, text, command });
  } else if (reply.paused && !madeInPause) {
    dismiss(reply.detail);
    // It is offered in one place only, or it could be rolled from both.
    if (box) box.value = box.value.replace(text, "").trim();
    const what = text ? `“${text}” was not rolled` : "your last action was not made";
    const actions = { "Send it": () => sendAgain(command), Discard() {} };
    toast(`The table was paused, so ${what}. Send it once play goes on.`, { key: command.id, kind: "note", actions });
  } else if (adopted) toast(`Something that you did earlier could not be done. ${reply.detail}`, { actions: { Close() {} } });
});
