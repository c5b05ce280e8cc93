// Tells a writer what has become of a draft, and offers a way out when it is refused. It needs no open journal.
import { send } from "../outbox.js";
import { byId, kept, onRender } from "../page.js";
import { dismiss, toast } from "../toasts.js";
import { draftOf, resumeDrafts, retryDrafts } from "./draft.js";
import { openPage } from "./prose.js";

const isArchived = () => "archived" in byId("journal").dataset;
let archived = isArchived();

function statusOf(draft) {
  const waiting = draft.stored ? "It is kept on this device." : "Keep this tab open.";
  if (draft.refusal) return `Not saved. ${draft.refusal.detail}`;
  if (draft.saved) return draft.held ? "Saved" : "Opening…";
  return draft.offline ? `Not saved yet. ${waiting}` : "Saving…";
}

export function showStatus(element, draft) {
  // A status is read out whenever it is written.
  if (element.textContent !== statusOf(draft)) element.textContent = statusOf(draft);
  element.className = draft.refusal ? "problem" : "hint";
}

function keepAsNewPage(lost) {
  const page = { title: lost.held.title, text: lost.current("text").toWellFormed() };
  send({ type: "add_page", ...page, picture_keys: lost.keysFor(page.text) }, (reply) => {
    if (reply.detail) return offerRescue(lost, reply.detail);
    // A new title is sent apart, so that the text is kept even if the title is refused.
    const copy = draftOf(reply.page_id);
    copy.adopt(page);
    for (const field of ["text", "title"]) if (lost.current(field) !== page[field]) copy.type(field, lost.current(field));
    lost.adopt(null);
    openPage(reply.page_id);
  });
}

/** The page is gone, closed to this writer or full, and the words must have somewhere to go. */
function offerRescue(lost, reason) {
  const discard = () => {
    lost.adopt(null);
    if (kept.get("page")?.page === lost.page || lost.inEditor) openPage(lost.page);
  };
  const actions = {
    ...(lost.refusal?.status === 422 && { "Edit it": () => openPage(lost.page, true) }),
    ...(!isArchived() && { "Keep it as a new page": () => keepAsNewPage(lost) }),
    "Discard it": discard,
    "Not now"() {},
  };
  toast(`What you wrote in “${lost.held?.title}” is not saved. ${reason}`, { key: lost.key, actions });
}

document.addEventListener("draft", ({ detail: { draft, answer } }) => {
  const { inEditor, refusal } = draft;
  if (draft.saved) dismiss(draft.key);
  // In the editor, the status line says what to put right.
  if (answer && refusal && !(inEditor && refusal.status === 422)) offerRescue(draft, refusal.detail);
  if (!inEditor && draft.offline && !draft.saved && !draft.warned) {
    toast(`What you wrote in “${draft.held.title}” is not saved yet. It will be when the server answers.`, { key: draft.key, kind: "note" });
  }
  draft.warned = !inEditor && draft.offline;
  if (answer?.clashes && !inEditor) {
    toast(`Someone changed the same words of “${draft.held?.title}”. Both versions are in the page.`, { actions: { OK() {} } });
  }
});

onRender(() => {
  if (archived && !isArchived()) retryDrafts();
  archived = isArchived();
});
resumeDrafts();
