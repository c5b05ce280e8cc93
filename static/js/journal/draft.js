// What has been typed into a page and is not yet known to be saved. It outlasts an outage, a reload and a closed tab.
// It does not use the outbox, which forgets through a reload what was waiting for an answer.
import { api } from "./prose.js";

const [PAUSE_MS, LONGEST_MS, RETRY_MS] = [600, 3000, 1500];
const PREFIX = `draft-${document.body.dataset.seat}-`;
const drafts = new Map();
// Not randomUUID, which plain HTTP lacks.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** How much two texts share at the start and at the end, never cutting an emoji in half. */
export function common(a, b) {
  const most = Math.min(a.length, b.length);
  const isSecondHalf = (index) => /[\udc00-\udfff]/.test(a[index] ?? "");
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head += 1;
  if (isSecondHalf(head)) head -= 1;
  while (tail < most - head && a.at(-1 - tail) === b.at(-1 - tail)) tail += 1;
  if (isSecondHalf(a.length - tail)) tail -= 1;
  return [head, tail];
}

class Draft {
  /** `text` grew out of `was`. `sent` is the edit whose answer has not come, which is repeated under the same id. */
  constructor(page) {
    Object.assign(this, { page, title: "", was: null, text: null, sent: null, edits: 0, offline: false, refusal: null });
    // Its own, since another tab may be writing in the same page.
    this.key = PREFIX + newId();
  }

  get saved() {
    return this.text === this.was && !this.sent;
  }

  type(text) {
    Object.assign(this, { text, refusal: null, edits: this.edits + 1 });
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.save(), PAUSE_MS);
    this.longest ??= setTimeout(() => this.save(), LONGEST_MS);
    this.changed();
  }

  /** Take this as what the server holds, dropping whatever was typed. */
  adopt(text) {
    Object.assign(this, { was: text, text, refusal: null });
    this.changed();
  }

  async save() {
    clearTimeout(this.longest);
    this.longest = null;
    if (this.busy || this.saved) return;
    this.sent ??= { id: newId(), text: this.text };
    this.busy = true;
    this.changed();
    const { status, answer } = await this.post();
    this.busy = false;
    this.offline = status >= 500 || status === 429;
    if (this.offline) setTimeout(() => this.save(), RETRY_MS);
    else if (status === 200) Object.assign(this, { was: this.sent.text, sent: null, edits: this.edits + 1 });
    else Object.assign(this, { sent: null, refusal: { status, detail: answer.detail } });
    this.changed(status === 200 && answer);
    if (status === 200 && !this.longest) this.save();
  }

  async post() {
    const [was, text] = [this.was, this.sent.text.toWellFormed()];
    const [head, tail] = common(was, text);
    const middle = (whole) => whole.slice(head, whole.length - tail);
    const parts = { head: was.slice(0, head), was: middle(was), text: middle(text), tail: was.slice(was.length - tail) };
    const body = JSON.stringify({ id: this.sent.id, type: "edit_page", page: this.page, ...parts });
    const headers = { "content-type": "application/json" };
    try {
      const response = await fetch(`${api}/commands`, { method: "POST", headers, body, signal: AbortSignal.timeout(30000) });
      return { status: response.status, answer: await response.json() };
    } catch {
      return { status: 503 };
    }
  }

  takeUp([key, unsaved]) {
    localStorage.removeItem(key);
    Object.assign(this, unsaved).save();
  }

  changed(answer) {
    const { page, title, was, text, sent } = this;
    try {
      if (this.saved) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify({ page, title, was, text, sent }));
      this.stored = !this.saved;
    } catch {
      this.stored = false;
    }
    document.dispatchEvent(new CustomEvent("draft", { detail: { draft: this, answer } }));
  }
}

/** What an earlier visit or another tab left unsaved, each with its key. */
function left() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return ours.map(([key, value]) => [key, JSON.parse(value)]);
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

const saveAll = () => drafts.forEach((draft) => draft.refusal || draft.save());

export const resumeDrafts = () => left().forEach(([, { page }]) => draftOf(page));

for (const type of ["connected", "visibilitychange"]) document.addEventListener(type, saveAll);
