// What has been typed into a page and is not yet known to be saved. It outlasts an outage, a reload and a closed tab.
// It does not use the outbox, which forgets through a reload what was waiting for an answer.
import { api } from "./prose.js";

const [PAUSE_MS, LONGEST_MS, RETRY_MS] = [600, 3000, 1500];
const PREFIX = `draft-${document.body.dataset.seat}-`;
const drafts = new Map();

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
    // Not randomUUID, which plain HTTP lacks.
    this.sent ??= { id: crypto.getRandomValues(new Uint32Array(4)).join("-"), text: this.text };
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

  changed(answer) {
    const { page, title, was, text, sent } = this;
    try {
      // What another tab has left there is not this one's to remove.
      if (!this.saved) localStorage.setItem(PREFIX + page, JSON.stringify({ title, was, text, sent }));
      else if (this.stored) localStorage.removeItem(PREFIX + page);
      this.stored = !this.saved;
    } catch {
      this.stored = false;
    }
    document.dispatchEvent(new CustomEvent("draft", { detail: { draft: this, answer } }));
  }
}

/** What an earlier visit or another tab left unsaved, by page. */
function left() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(ours.map(([key, value]) => [key.slice(PREFIX.length), JSON.parse(value)]));
  } catch {
    // Storage is blocked, so nothing was left.
    return {};
  }
}

export function draftOf(page) {
  if (!drafts.has(page)) drafts.set(page, new Draft(page));
  const draft = drafts.get(page);
  if (draft.saved) Object.assign(draft, left()[page]).save();
  return draft;
}

const saveAll = () => drafts.forEach((draft) => draft.refusal || draft.save());

export const resumeDrafts = () => Object.keys(left()).forEach(draftOf);

for (const type of ["connected", "visibilitychange"]) document.addEventListener(type, saveAll);
