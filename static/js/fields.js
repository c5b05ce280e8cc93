// Sheet fields save one by one. What is being typed is a draft, which no push from the server overwrites.
import { defaultOf, setState } from "./forms.js";
import { send } from "./outbox.js";
import { byId, on, onRender, valueOf } from "./page.js";
import { dismiss, toast } from "./toasts.js";

const TYPING_MS = 700;
const drafts = new Map();

/** The field as the server last sent it. */
const stored = (control) => (defaultOf(control) === "" && "optional" in control.dataset ? null : defaultOf(control));

function sync() {
  for (const control of document.querySelectorAll("[data-field], :is(select, input)[data-command]")) {
    const draft = drafts.get(control.id);
    setState(control, (draft ? draft.value : stored(control)) ?? "");
    control.ariaInvalid = draft?.refused ? "true" : null;
  }
}

function edit(control) {
  const { field, key, part } = control.dataset;
  const { character } = control.closest("[data-character]").dataset;
  const target = field ? { type: "edit_character", character, field, key, part } : { type: "set_note", character };
  if (!drafts.has(control.id)) drafts.set(control.id, { target, was: stored(control) });
  const draft = Object.assign(drafts.get(control.id), { value: valueOf(control) });
  clearTimeout(draft.timer);
  return draft;
}

function save(id, { overwrite = false } = {}) {
  const draft = drafts.get(id);
  if (!draft || (draft.clash && !overwrite)) return;
  clearTimeout(draft.timer);
  const { value, was } = draft;
  if (value === was && !overwrite) return draft.sending ? null : forget(id);
  draft.was = value;
  draft.sending = (draft.sending ?? 0) + 1;
  send({ ...draft.target, value, ...(overwrite ? {} : { was }) }, (reply) => {
    draft.sending -= 1;
    draft.refused = "refused" in reply;
    if (draft.refused) refused(id, draft, reply, was);
    else if (draft.value === value && !draft.sending) forget(id);
    sync();
  });
}

function refused(id, draft, { status, detail }, was) {
  draft.clash = status === 409;
  draft.was = was;
  if (!draft.clash) return toast(detail, { key: id, near: byId(id), actions: { "Put it back": () => forget(id) } });
  const theirs = byId(id) ? ` It now says “${String(stored(byId(id)) ?? "").slice(0, 200)}”.` : "";
  const actions = { "Keep mine": () => save(id, { overwrite: true }), "Keep theirs": () => forget(id) };
  toast(detail + theirs, { key: id, near: byId(id), actions });
}

function forget(id) {
  drafts.delete(id);
  dismiss(id);
  sync();
}

// Numbers and names wait for the end of the edit, since half of one is another one.
on("input", "[data-field]", (control) => {
  const draft = edit(control);
  if (control.matches("textarea")) draft.timer = setTimeout(() => save(control.id), TYPING_MS);
});
on("change", "[data-field]", (control) => {
  edit(control);
  save(control.id);
});
// Typing a value back to what it was fires no change.
on("focusout", "[data-field]", (control) => drafts.get(control.id)?.refused || save(control.id));
document.addEventListener("visibilitychange", () => {
  for (const [id, draft] of drafts) if (!draft.refused) save(id);
});
onRender(sync);
