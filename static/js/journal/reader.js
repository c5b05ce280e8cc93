// The open page as it is read. Until the server has laid out what the writer typed, that is shown as typed.
import { byId, kept, on } from "../page.js";
import { toast } from "../toasts.js";
import { follower, morph, openPage } from "./prose.js";
import { showStatus } from "./unsaved.js";

const article = byId("open-page");
let draft = null;

/** Read the page of this draft, or with null, none. */
export function read(next) {
  if (next !== draft) article.replaceChildren();
  draft = next;
  article.hidden = !draft;
  showTyped();
}

export const layOut = follower(
  () => draft?.saved && `${document.body.dataset.page}/journal/pages/${draft.page}?edits=${draft.edits}`,
  async (html) => {
    draft.adopt(null);
    if (html === null) {
      openPage(null);
      return toast("That page was deleted, or is no longer shared with you.", { kind: "note" });
    }
    await morph(article, html);
    const rolls = article.querySelector(".page-rolls");
    if (rolls) rolls.value = kept.get(rolls.parentElement.id) ?? rolls.value;
  },
);

function showTyped() {
  if (!draft?.held) return;
  if (!byId("typed-text")) article.replaceChildren(byId("typed-page").content.cloneNode(true));
  for (const field of ["title", "text"]) {
    const element = byId(`typed-${field}`);
    if (element.textContent !== draft.current(field)) element.textContent = draft.current(field);
  }
  showStatus(byId("typed-status"), draft);
}

document.addEventListener("draft", ({ detail }) => {
  if (detail.draft !== draft) return;
  showTyped();
  if (detail.answer) layOut();
});

on("change", ".page-rolls", (rolls) => kept.set(rolls.parentElement.id, rolls.value));
