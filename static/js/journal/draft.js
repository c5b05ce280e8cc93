// What has been typed into a page and is not yet known to be saved. It outlasts an outage, a reload and a closed tab.
// It does not use the outbox, since each edit starts from the text of the last one that the server took.
import { common } from "./caret.js";

const [PAUSE_MS, LONGEST_MS, RETRY_MS] = [600, 3000, 1500];
// The server keeps receipts for a week. Past that, it cannot tell by an edit's id that it has had it.
const RECEIPT_MS = 6 * 24 * 3600 * 1000;
const { api, seat } = document.body.dataset;
const PREFIX = `draft-${seat}-`;
const drafts = new Map();
// Not randomUUID, which plain HTTP lacks.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

class Draft {
  /** `held` is the `text` and `title` as last saved or fetched. Each edit in the `queue` gives one `field` a `value`.
   * An edit is `fixed` once it may have been sent, by this tab or another, and is then only ever repeated as it is. */
  constructor(page) {
    Object.assign(this, { page, held: null, queue: [], pictureKeys: {}, edits: 0, offline: false, merged: false });
    // Its own, since another tab may be writing in the same page.
    this.key = PREFIX + newId();
  }

  get saved() {
    return !this.queue.length;
  }

  get refusal() {
    return this.queue.find((edit) => edit.refusal)?.refusal;
  }

  /** The `text` or `title` as the writer has it. */
  current(field) {
    return this.queue.findLast((edit) => edit.field === field)?.value ?? this.held?.[field] ?? "";
  }

  /** Proof of having had the pictures that a text names. */
  keysFor(text) {
    return Object.fromEntries(Object.entries(this.pictureKeys).filter(([name]) => text.includes(`picture:${name}`)));
  }

  type(field, value) {
    this.fixIfCopied();
    this.queue = this.queue.filter((edit) => edit.field !== field || (edit.fixed && !edit.refusal));
    this.queue.push({ id: newId(), at: Date.now(), field, value });
    this.edits += 1;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.save(), PAUSE_MS);
    this.longest ??= setTimeout(() => this.save(), LONGEST_MS);
    this.changed();
  }

  /** Take this page as what the server holds, dropping whatever was typed. With null, hold nothing. */
  adopt(page) {
    Object.assign(this, { held: page && { text: page.text, title: page.title }, queue: [], merged: false });
    Object.assign(this.pictureKeys, page?.picture_keys);
    this.changed();
  }

  /** Save now, and give what was refused another try. */
  retry() {
    for (const edit of this.queue) delete edit.refusal;
    this.save();
  }

  async save() {
    clearTimeout(this.longest);
    this.longest = null;
    const edit = this.queue.find(({ refusal }) => !refusal);
    if (this.busy || !edit) return;
    edit.fixed = this.busy = true;
    this.changed();
    const { status, answer } = await post(this.command(edit));
    this.busy = false;
    this.offline = status >= 500 || status === 429;
    if (this.offline) {
      clearTimeout(this.again);
      this.again = setTimeout(() => this.save(), RETRY_MS);
      return this.changed();
    }
    const replaced = this.queue.findLast(({ field }) => field === edit.field) !== edit;
    if (status === 200 || replaced) this.queue = this.queue.filter((other) => other !== edit);
    else edit.refusal = { status, detail: answer.detail };
    if (status === 200) {
      this.held &&= { ...this.held, [edit.field]: edit.value };
      this.merged ||= answer.merged;
      this.edits += 1;
    }
    this.changed(answer);
    if (!this.longest) this.save();
  }

  command({ id, at, field, value }) {
    const [was, text, page] = [this.held.text.toWellFormed(), value.toWellFormed(), this.page];
    if (field === "title") return { id, type: "rename_page", page, title: text };
    const [head, tail] = common(was, text);
    const middle = (whole) => whole.slice(head, whole.length - tail);
    const parts = { head: was.slice(0, head), was: middle(was), text: middle(text), tail: was.slice(was.length - tail) };
    return { id, type: "edit_page", page, ...parts, picture_keys: this.keysFor(text), repeat: Date.now() - at > RECEIPT_MS };
  }

  /** The tab that stored it may still be open. Both then send the same edits under the same ids, which count once. */
  takeUp([key, { held, queue, pictureKeys }]) {
    localStorage.removeItem(key);
    Object.assign(this, { held, pictureKeys, queue: queue.map((edit) => ({ ...edit, fixed: true })) }).retry();
  }

  fixIfCopied() {
    if (this.stored && localStorage.getItem(this.key) === null) for (const edit of this.queue) edit.fixed = true;
  }

  changed(answer) {
    const { page, held, queue, pictureKeys } = this;
    this.fixIfCopied();
    try {
      if (this.saved) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify({ page, held, queue, pictureKeys }));
      this.stored = !this.saved;
    } catch {
      this.stored = false;
    }
    document.dispatchEvent(new CustomEvent("draft", { detail: { draft: this, answer } }));
  }
}

async function post(command) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(command) };
  try {
    const response = await fetch(`${api}/commands`, { ...request, signal: AbortSignal.timeout(30000) });
    return { status: response.status, answer: await response.json() };
  } catch {
    return { status: 503 };
  }
}

/** Earlier versions stored one text, and the edit that was awaiting its answer. */
function upgraded({ page, title, was, text, sent }) {
  const edits = [sent, text !== sent?.text && { id: newId(), text }].filter(Boolean);
  const queue = edits.map((edit) => ({ id: edit.id, at: 0, field: "text", value: edit.text }));
  return { page, held: { text: was, title }, queue, pictureKeys: {} };
}

/** What an earlier visit or another tab has not saved, each with its key. */
function left() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return ours.map(([key, json]) => [key, JSON.parse(json)]).map(([key, each]) => [key, each.queue ? each : upgraded(each)]);
  } catch {
    // Storage is blocked, so nothing was left.
    return [];
  }
}

export function draftOf(page) {
  if (!drafts.has(page)) drafts.set(page, new Draft(page));
  const draft = drafts.get(page);
  if (!draft.saved) return draft;
  // The editor goes on from one of them. The rest are sent as they are, for the server to merge.
  const ofPage = left().filter(([, unsaved]) => unsaved.page === page);
  for (const each of ofPage) (draft.saved ? draft : new Draft(page)).takeUp(each);
  return draft;
}

export const resumeDrafts = () => left().forEach(([, { page }]) => draftOf(page));
export const retryDrafts = () => drafts.forEach((draft) => draft.retry());

for (const type of ["connected", "visibilitychange"]) document.addEventListener(type, () => drafts.forEach((draft) => draft.save()));
