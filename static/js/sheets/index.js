// The open character sheet. Its fields save one by one. What is being typed is a draft, which no push overwrites.
import { defaultOf, fieldValue, setState } from "../core/commands.js";
import { send, subscribeToSheet } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import { all, byId, dismiss, emit, listen, on, onRender, toast } from "../core/page.js";

const TYPING_MS = 700;
const drafts = new Map();

export function openSheet(character) {
  subscribeToSheet(character);
  const query = new URLSearchParams(location.search);
  query.set("sheet", character);
  history.replaceState(null, "", `?${query}`);
  emit("sheet:opened", character);
}
listen("sheet:wanted", openSheet);

on("click", "[data-open]", (button) => openSheet(button.dataset.open));
listen("done:take_character", ({ command }) => openSheet(command.character));
listen("done:add_character", ({ reply }) => {
  byId("maker").open = false;
  openSheet(reply.character_id);
});

const savedValue = (control) =>
  defaultOf(control) === "" && "optional" in control.dataset ? null : defaultOf(control);

function showDrafts() {
  for (const control of all("[data-field], :is(select, input)[data-command]")) {
    const draft = drafts.get(control.id);
    setState(control, (draft ? draft.value : savedValue(control)) ?? "");
    control.ariaInvalid = draft?.refused ? "true" : null;
  }
}

function updateDraft(control) {
  const { field, key, part } = control.dataset;
  const { character } = control.closest("[data-character]").dataset;
  const command = field ? { type: "edit_character", character, field, key, part } : { type: "set_note", character };
  if (!drafts.has(control.id)) drafts.set(control.id, { command, was: savedValue(control) });
  const draft = Object.assign(drafts.get(control.id), { value: fieldValue(control) });
  clearTimeout(draft.timer);
  return draft;
}

function saveDraft(id, { overwrite = false } = {}) {
  const draft = drafts.get(id);
  if (!draft || (draft.conflict && !overwrite)) return;
  clearTimeout(draft.timer);
  const { value, was } = draft;
  if (value === was && !overwrite) return draft.sending ? null : dropDraft(id);
  draft.was = value;
  draft.sending = (draft.sending ?? 0) + 1;
  send({ ...draft.command, value, ...(overwrite ? {} : { was }) }, (reply) => {
    draft.sending -= 1;
    draft.refused = "refused" in reply;
    if (draft.refused) offerChoices(id, draft, reply, was);
    else if (draft.value === value && !draft.sending) dropDraft(id);
    showDrafts();
  });
}

async function offerChoices(id, draft, reply, was) {
  const { status, detail } = reply;
  Object.assign(draft, { conflict: status === 409, was });
  const { ask } = await import("./refused.js");
  if (draft.refused)
    ask(id, detail, savedValue, () => dropDraft(id), draft.conflict && (() => saveDraft(id, { overwrite: true })));
}

function dropDraft(id) {
  drafts.delete(id);
  dismiss(id);
  showDrafts();
}

// Numbers and names wait for the end of the edit, since half of one is another one.
on("input", "[data-field]", (control) => {
  const draft = updateDraft(control);
  if (control.matches("textarea")) draft.timer = setTimeout(() => saveDraft(control.id), TYPING_MS);
});
on("change", "[data-field]", (control) => {
  updateDraft(control);
  saveDraft(control.id);
});
// Typing a value back to what it was fires no change.
on("focusout", "[data-field]", (control) => drafts.get(control.id)?.refused || saveDraft(control.id));
document.addEventListener("visibilitychange", () => {
  for (const [id, draft] of drafts) if (!draft.refused) saveDraft(id);
});

on("change", "[data-portrait]", (input) => {
  const { character } = input.closest("[data-character]").dataset;
  const [file] = input.files;
  input.value = "";
  const send = () =>
    import("./portrait.js").then(
      (module) => module.uploadPortrait(character, file),
      () => toast(_("The server is not answering."), { actions: [[_("Try again"), send], [_("Cancel")]] }),
    );
  send();
});

onRender(() => {
  showDrafts();
  const character = document.querySelector("[data-character]")?.dataset.character;
  document.querySelector("#roster [aria-current]")?.removeAttribute("aria-current");
  document.querySelector(`[data-open="${character}"]`)?.setAttribute("aria-current", "true");
});
