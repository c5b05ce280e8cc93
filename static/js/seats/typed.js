// Carries what is typed in forms over a change of language. Some of it is anonymous, so its key names no seat.
import { controlsIn, defaultOf, readForm, setState, stateOf } from "../core/commands.js";
import { traits } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import { identityOf } from "../core/lazy/folds.js";
import { all, anonymousStorage, byId } from "../core/page.js";
import { offerText } from "../core/typing.js";

// The chat and the loot keep their own drafts over any reload.
const FORMS = "form[data-command]:not(#chat, [data-draft])";
const WORDS_BOX = "textarea, input:is(:not([type]), [type=text]):not([readonly])";

/** The command is part of it, so anonymous text cannot reach a box that sends the writer's name. */
const keyOf = (control) => `${identityOf(control)}#${control.id}`;

/** The form's texts, and the choices that go with them, such as line or veil. */
function typedIn(form) {
  const changed = controlsIn(form).filter((control) => stateOf(control) !== defaultOf(control));
  const command = readForm(form);
  return {
    states: Object.fromEntries(changed.map((control) => [keyOf(control), stateOf(control)])),
    texts: changed
      .filter((control) => control.matches(WORDS_BOX) && control.value.trim())
      .map((box) => ({
        key: keyOf(box),
        text: box.value,
        command: box.name === traits[command.type]?.textField ? command : null,
      })),
  };
}

export function keepTyped() {
  const typed = all(FORMS).map(typedIn);
  anonymousStorage.set(
    "typed",
    typed.filter(({ texts }) => texts.length),
  );
}

/** The one form that has a box for each of the texts. */
function formFor(texts) {
  const forms = all(FORMS).filter((form) => {
    const keys = controlsIn(form).map(keyOf);
    return !form.closest("[hidden]") && texts.every(({ key }) => keys.includes(key));
  });
  return forms.length === 1 ? forms[0] : null;
}

function fill(form, states) {
  for (const control of controlsIn(form)) {
    const state = states[keyOf(control)];
    if (state === undefined) continue;
    setState(control, state);
    if (!control.matches(WORDS_BOX)) continue;
    for (const fold of all("details")) fold.open ||= fold.contains(control);
    // So that it is offered back if its form closes.
    if (control.offsetParent) control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

const reasonFor = (command) => traits[command?.type]?.formClosed ?? _("The box that you were typing in has closed:");

function restoreTyped(typed) {
  for (const { states, texts } of typed) {
    const form = formFor(texts);
    if (form) fill(form, states);
    else for (const { text, command } of texts) offerText({ reason: reasonFor(command), text, command });
  }
  anonymousStorage.remove("typed");
  // They would cover the pause, whose end shows them.
  if (byId("paused")) for (const card of all(".toast:has(.unsent)")) card.hidden = true;
}

const kept = anonymousStorage.get("typed");
if (kept) restoreTyped(kept);
