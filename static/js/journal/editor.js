// Writing in a page. It saves as you type, and takes in other people's edits whenever yours are saved.
import { byId, on, onRender } from "../page.js";
import { takeIn } from "./caret.js";
import { api, follower, openPage } from "./prose.js";
import { showStatus } from "./unsaved.js";

const [box, title] = [byId("page-text"), byId("page-title")];
let draft = null;
let composing = false;
// Where the writer's last key left the caret.
let typedTo = null;

/** The draft that is in the editor, if any. */
export const editing = () => draft;

/** Edit this draft, or with null, none. */
export function edit(next, caret = []) {
  if (next === draft) return;
  if (draft) Object.assign(draft, { inEditor: false }).retry();
  draft = next;
  byId("editor").hidden = !draft;
  if (!draft) return;
  draft.inEditor = box.readOnly = title.readOnly = byId("page-closed").hidden = true;
  [box.value, title.value, box.caret, typedTo] = [draft.current("text"), draft.current("title"), caret, null];
  if (draft.held) begin();
  report();
  catchUp();
}

function begin() {
  const [start = box.value.length, end = start] = box.caret;
  box.readOnly = title.readOnly = false;
  box.setSelectionRange(start, end);
  box.focus();
}

// The count of edits is in the address, so that an answer from before a save is never taken for the present.
export const catchUp = follower(
  () => draft?.saved && !composing && `${api}/pages/${draft.page}?html=false&edits=${draft.edits}`,
  (json) => {
    const page = JSON.parse(json);
    const closed = !page?.can_edit;
    // Someone who is typing keeps the box. What they type on is refused, and offered back as a new page.
    if (closed && (box.readOnly || !byId("editor").contains(document.activeElement))) return openPage(draft.page);
    byId("page-closed").hidden = !closed;
    if (closed) return;
    // The server tidies a title's spaces, and one that was just typed must stay.
    if (page.title !== title.value.trim().replace(/\s+/g, " ")) title.value = page.title;
    if (box.readOnly) box.value = page.text;
    else replaceText(page.text);
    draft.adopt(page);
    if (box.readOnly) begin();
  },
);

// Any room that is made for the caret is saved only with the next key.
function replaceText(text) {
  const { value: old, selectionStart, selectionEnd, selectionDirection, scrollTop } = box;
  const typing = typedTo === selectionStart;
  const { value, start, end } = takeIn(old, text, [selectionStart, selectionEnd], { typing, merged: draft.merged });
  if (value === old) return;
  box.value = value;
  box.setSelectionRange(start, end, selectionDirection);
  box.scrollTop = scrollTop;
  typedTo = typing ? start : null;
}

function report() {
  if (!draft) return;
  showStatus(byId("page-status"), draft);
  byId("page-clash").hidden = !draft.current("text").includes(byId("page-clash").dataset.marker);
  byId("page-shown").hidden = byId("shown")?.dataset.shownPage !== draft.page;
}

onRender(report);
document.addEventListener("draft", ({ detail }) => {
  if (detail.draft !== draft) return;
  report();
  if (detail.answer) catchUp();
});

box.addEventListener("input", () => {
  typedTo = box.selectionStart;
  draft.type("text", box.value);
});
title.addEventListener("input", () => draft.type("title", title.value));
for (const control of [box, title]) {
  control.addEventListener("compositionstart", () => (composing = true));
  control.addEventListener("compositionend", () => {
    composing = false;
    catchUp();
  });
}

/** As if typed, which is the only way into the browser's own undo. */
export function insert(text) {
  box.focus();
  document.execCommand("insertText", false, text);
}

on("click", "#editor [data-before]", ({ dataset: { before, after, example = "" } }) => {
  const start = box.selectionStart + before.length;
  const inner = box.value.slice(box.selectionStart, box.selectionEnd) || example;
  insert(before + inner + after);
  box.setSelectionRange(start, start + inner.length);
});

on("click", "#editor [data-line]", ({ dataset: { line } }) => {
  const caret = box.selectionStart;
  const start = box.value.slice(0, caret).lastIndexOf("\n") + 1;
  box.setSelectionRange(start, start);
  insert(line);
  box.setSelectionRange(caret + line.length, caret + line.length);
});
