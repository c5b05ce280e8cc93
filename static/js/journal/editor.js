// Writing in a page. It saves as you type, and shows other people's edits whenever yours are saved.
import { byId, listen, on, onRender } from "../core/page.js";
import { placeCaret } from "./caret.js";
import { Fetched } from "./changes.js";
import { api, openPage, refresher } from "./rendered.js";
import { showStatus } from "./unsaved.js";

const [box, title] = [byId("page-text"), byId("page-title")];
/** @type {import("./draft.js").Draft} */
let draft = null;
const fetched = new Fetched();
let composing = false;
let initialSelection = [];
let caretAfterLastKey = null;

export const draftInEditor = () => draft;

/** Opens a draft in the editor. Null closes the editor. */
export function showEditor(next, caret = []) {
  if (next === draft) return;
  if (draft) Object.assign(draft, { inEditor: false }).retry();
  draft = next;
  byId("page-editor").hidden = !draft;
  if (!draft) return;
  draft.inEditor = box.readOnly = title.readOnly = byId("page-closed").hidden = true;
  [box.value, title.value, initialSelection, caretAfterLastKey] = [
    draft.current("text"),
    draft.current("title"),
    caret,
    null,
  ];
  if (draft.held) enableEditor();
  showState();
  refreshEditor();
}

function enableEditor() {
  const [start = box.value.length, end = start] = initialSelection;
  box.readOnly = title.readOnly = false;
  box.setSelectionRange(start, end);
  box.focus();
}

// The count of edits is in the URL, so that an answer from before a save is seen to be outdated.
export const refreshEditor = refresher(
  () =>
    draft?.saved &&
    !composing &&
    `${api}/pages/${draft.page}?html=false&edits=${draft.edits}&${fetched.since(draft.page)}`,
  (json) => {
    const page = JSON.parse(json);
    if (page) page.text = fetched.update(page);
    const closed = !page?.can_edit;
    // Someone who is typing keeps the box. What they type on is refused, and offered back as a new page.
    if (closed && (box.readOnly || !byId("page-editor").contains(document.activeElement))) return openPage(draft.page);
    byId("page-closed").hidden = !closed;
    if (closed) return;
    // The server tidies a title's spaces, and one that was just typed must stay.
    if (page.title !== title.value.trim().replace(/\s+/g, " ")) title.value = page.title;
    if (box.readOnly) box.value = page.text;
    else replaceText(page.text);
    draft.resetTo(page);
    if (box.readOnly) enableEditor();
  },
);

// Any space or line that is added for the caret is saved only with the next key.
function replaceText(text) {
  const { value: old, selectionStart, selectionEnd, selectionDirection, scrollTop } = box;
  const typing = caretAfterLastKey === selectionStart;
  const { value, start, end } = placeCaret(old, text, [selectionStart, selectionEnd], { typing, merged: draft.merged });
  if (value === old) return;
  box.value = value;
  box.setSelectionRange(start, end, selectionDirection);
  box.scrollTop = scrollTop;
  caretAfterLastKey = typing ? start : null;
}

function showState() {
  if (!draft) return;
  showStatus(byId("page-status"), draft);
  byId("page-clash").hidden = !draft.current("text").includes(byId("page-clash").dataset.marker);
  byId("page-shown").hidden = byId("shown")?.dataset.shownPage !== draft.page;
}

onRender(showState);
listen("draft", (detail) => {
  if (detail.draft !== draft) return;
  showState();
  if (detail.answer) refreshEditor();
});

box.addEventListener("input", () => {
  caretAfterLastKey = box.selectionStart;
  draft.type("text", box.value);
});
title.addEventListener("input", () => draft.type("title", title.value));
for (const control of [box, title]) {
  control.addEventListener("compositionstart", () => (composing = true));
  control.addEventListener("compositionend", () => {
    composing = false;
    refreshEditor();
  });
}

/** Inserts text as if it were typed, so that the browser's own undo covers it. */
export function insertText(text) {
  box.focus();
  document.execCommand("insertText", false, text);
}

on("click", "#page-editor [data-before]", ({ dataset: { before, after, example = "" } }) => {
  const start = box.selectionStart + before.length;
  const inner = box.value.slice(box.selectionStart, box.selectionEnd) || example;
  insertText(before + inner + after);
  box.setSelectionRange(start, start + inner.length);
});

on("click", "#page-editor [data-line]", ({ dataset: { line } }) => {
  const caret = box.selectionStart;
  const start = box.value.slice(0, caret).lastIndexOf("\n") + 1;
  box.setSelectionRange(start, start);
  insertText(line);
  box.setSelectionRange(caret + line.length, caret + line.length);
});
