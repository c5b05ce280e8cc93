// Tells a writer what has become of a draft, and offers a way out when it is refused. It needs no open journal.

import { send } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import { byId, dismiss, listen, onRender, setText, tabStorage, toast } from "../core/page.js";
import { draftOf, resumeDrafts, retryDrafts } from "./draft.js";
import { openPage } from "./rendered.js";

const isArchived = () => "archived" in byId("journal").dataset;
let archived = isArchived();

function statusOf(draft) {
  if (draft.refusal) return _("Not saved. {reason}", { reason: draft.refusal.detail });
  if (draft.saved) return draft.held ? _("Saved") : _("Opening…");
  if (!draft.offline) return _("Saving…");
  return draft.isStored ? _("Not saved yet. It is kept on this device.") : _("Not saved yet. Keep this tab open.");
}

export function showStatus(element, draft) {
  setText(element, statusOf(draft));
  element.className = draft.refusal ? "problem" : "hint";
}

function keepAsNewPage(draft) {
  const page = { title: draft.held.title, text: draft.current("text").toWellFormed() };
  send({ type: "add_page", ...page, picture_keys: draft.pictureKeysFor(page.text) }, (reply) => {
    if (reply.detail) return offerRescue(draft, reply.detail);
    // A new title is sent apart, so that the text is kept even if the title is refused.
    const copy = draftOf(reply.page_id);
    copy.resetTo(page);
    for (const field of ["text", "title"]) {
      if (draft.current(field) !== page[field]) copy.type(field, draft.current(field));
    }
    draft.resetTo(null);
    openPage(reply.page_id);
  });
}

/** Offers to keep a draft whose page is deleted, full or no longer open to this writer. */
function offerRescue(draft, reason) {
  const discard = () => {
    draft.resetTo(null);
    if (tabStorage.get("page")?.page === draft.page || draft.inEditor) openPage(draft.page);
  };
  /** @type {ToastAction[]} */
  const actions = [];
  if (draft.refusal?.status === 422) actions.push([_("Edit it"), () => openPage(draft.page, true)]);
  if (!isArchived()) actions.push([_("Keep it as a new page"), () => keepAsNewPage(draft)]);
  actions.push([_("Discard it"), discard], [_("Not now")]);
  const message = _("What you wrote in “{title}” is not saved. {reason}", { title: draft.held?.title, reason });
  toast(message, { key: draft.key, actions });
}

listen("draft", ({ draft, answer }) => {
  const { inEditor, refusal } = draft;
  const title = draft.held?.title;
  if (draft.saved) dismiss(draft.key);
  // In the editor, the status line says what to put right.
  if (answer && refusal && !(inEditor && refusal.status === 422)) offerRescue(draft, refusal.detail);
  if (!inEditor && draft.offline && !draft.saved && !draft.warned) {
    const message = _("What you wrote in “{title}” is not saved yet. It will be when the server answers.", { title });
    toast(message, { key: draft.key, kind: "note" });
  }
  draft.warned = !inEditor && draft.offline;
  if (answer?.clashes && !inEditor) {
    const message = _("Someone changed the same words of “{title}”. Both versions are in the page.", { title });
    toast(message, { actions: [[_("OK")]] });
  }
});

onRender(() => {
  if (archived && !isArchived()) retryDrafts();
  archived = isArchived();
});
resumeDrafts();
