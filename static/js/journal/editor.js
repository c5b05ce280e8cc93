// Writing in a page. It saves as you type, and takes in other people's edits whenever yours are saved.
import { send } from "../outbox.js";
import { byId, on } from "../page.js";
import { toast } from "../toasts.js";
import { common, draftOf } from "./draft.js";
import { api, follower, openPage } from "./prose.js";

const CLASH = "> Edited at the same time:";
const [box, title] = [byId("page-text"), byId("page-title")];
let draft = null;
let composing = false;

export const editing = () => draft?.page;

/** Edit this page, or with null, none. */
export function edit(page, caret = []) {
  if (page === (draft?.page ?? null)) return;
  const left = draft;
  draft = page && draftOf(page);
  left?.save();
  byId("editor").hidden = !page;
  if (!page) return;
  if (draft.saved) draft.adopt(null);
  [box.value, title.value, box.caret] = [draft.text ?? "", draft.title, caret];
  box.readOnly = true;
  if (draft.text !== null) begin();
  catchUp();
}

function begin() {
  const [start = box.value.length, end = start] = box.caret;
  box.readOnly = false;
  box.setSelectionRange(start, end);
  box.focus();
  report();
}

// The count of edits is in the address, so that an answer from before a save is never taken for the present.
export const catchUp = follower(
  () => draft?.saved && !composing && `${api}/pages/${draft.page}?html=false&edits=${draft.edits}`,
  (json) => {
    const page = JSON.parse(json);
    if (!page?.can_edit) return openPage(draft.page);
    draft.title = page.title;
    if (document.activeElement !== title) title.value = page.title;
    replaceText(page.text);
    draft.adopt(page.text);
    if (box.readOnly) begin();
  },
);

function replaceText(text) {
  const { value: old, selectionStart, selectionEnd, selectionDirection, scrollTop } = box;
  if (old === text) return;
  box.value = text;
  box.setSelectionRange(moved(selectionStart, old, text), moved(selectionEnd, old, text), selectionDirection);
  box.scrollTop = scrollTop;
}

/** Where a place in the old text is in the new. Between two changes, it is found by the words before it. */
function moved(place, old, text) {
  const [head, tail] = common(old, text);
  if (place <= head) return place;
  if (place >= old.length - tail) return place + text.length - old.length;
  for (const length of [80, 20, 5]) {
    const before = old.slice(Math.max(0, place - length), place);
    const guess = place - before.length;
    const found = [text.lastIndexOf(before, guess), text.indexOf(before, guess)].filter((index) => index >= 0);
    if (found.length) return found.sort((a, b) => Math.abs(a - guess) - Math.abs(b - guess))[0] + before.length;
  }
  return text.length - tail;
}

function report() {
  const waiting = draft.stored ? "It is kept on this device." : "Keep this tab open.";
  const state = draft.text === null ? "Opening…" : draft.saved ? "Saved" : draft.offline ? `Not saved yet. ${waiting}` : "Saving…";
  const status = draft.refusal ? `Not saved. ${draft.refusal.detail}` : state;
  if (byId("page-status").textContent !== status) byId("page-status").textContent = status;
  byId("page-status").className = draft.refusal ? "problem" : "hint";
  byId("page-clash").hidden = !draft.text?.includes(CLASH);
}

/** The page is gone, closed to this writer or full, and the words must have somewhere to go. */
function offerRescue(lost) {
  const rescue = () => {
    send({ type: "add_page", title: lost.title, text: lost.text.toWellFormed() }, (reply) => {
      if (reply.detail) return toast(reply.detail);
      lost.adopt(null);
      openPage(reply.page_id);
    });
  };
  const discard = () => {
    lost.adopt(null);
    if (lost === draft) openPage(lost.page);
  };
  const actions = { "Keep it as a new page": rescue, "Discard it": discard, "Not now"() {} };
  toast(`What you wrote in “${lost.title}” is not saved. ${lost.refusal.detail}`, { key: lost.page, actions });
}

document.addEventListener("draft", ({ detail: { draft: changed, answer } }) => {
  if (changed === draft) report();
  if (changed === draft && answer) catchUp();
  if (changed.refusal && (changed !== draft || changed.refusal.status !== 422)) offerRescue(changed);
  if (changed !== draft && changed.offline && !changed.warned) {
    toast(`What you wrote in “${changed.title}” is not saved yet. It will be when the server answers.`, { kind: "note" });
  }
  changed.warned = changed !== draft && changed.offline;
  if (answer?.clashes && changed !== draft) {
    toast(`Someone changed the same words of “${changed.title}”. Both versions are in the page.`, { actions: { OK() {} } });
  }
});

box.addEventListener("input", () => draft.type(box.value));
box.addEventListener("compositionstart", () => (composing = true));
box.addEventListener("compositionend", () => {
  composing = false;
  catchUp();
});
title.addEventListener("change", () => {
  if (title.value.trim()) send({ type: "rename_page", page: draft.page, title: title.value });
});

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
