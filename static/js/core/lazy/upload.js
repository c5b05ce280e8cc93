// Sends a file with a progress bar, asks which page if it has several, and offers to send it again if the line fails.
import { _, lang, ngettext } from "../i18n.js";
import { byId, create, dismiss, toast } from "../page.js";

// How long an upload may be silent before the offer: while the file is on its way, and while the server works on it.
const SENDING_SILENCE_MS = 20_000;
const WORKING_SILENCE_MS = 60_000;
const POLL_MS = 500;
const CLOUDFLARE_MAX_BYTES = 100_000_000;
// Only the server can count pages. For a PDF of this size, asking unsure is quicker than sending it twice.
const LARGE_PDF_BYTES = 10_000_000;

/** An id that makes the server do an upload once, however often it is sent. */
export const newUploadId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Posts a form that has a `file`, and shows how it goes inside `place`, or else in a toast.
 * Resolves with the server's JSON, or with null if the user cancels.
 * A refusal rejects, with a `message` for the user and the JSON as `answer`.
 * `poll` gives the share of its work that the server has done. */
export async function upload(url, body, { place = null, maxBytes = Infinity, poll = null } = {}) {
  const file = body.get("file");
  // A browser that is refused halfway through sending may report only a broken line.
  if (file.size > maxBytes) {
    const limit = maxBytes.toLocaleString(lang);
    throw new Error(_("That is too large. A file can have at most {limit} bytes.", { limit }));
  }
  if (!body.has("id")) body.set("id", newUploadId());
  const display = new Display(file.name, place);
  try {
    // `pages` is null while there is nothing to ask.
    let pages = await pagesBeforeSending(body);
    for (;;) {
      if (pages) {
        const page = await display.askPage(pages);
        if (!page) return null;
        body.set("page", page);
      }
      pages = null;
      try {
        const outcome = await attempt(url, body, display, poll);
        if (outcome !== "again") return outcome;
      } catch (error) {
        pages = error.answer?.pages;
        if (!pages) throw error;
      }
    }
  } finally {
    display.remove();
  }
}

/** Has the server refuse a PDF or a TIFF of several pages. Resolves with Infinity if it is better to ask at once. */
async function pagesBeforeSending(body) {
  const file = body.get("file");
  // A file that cannot be read fails when it is sent.
  const start = await file
    .slice(0, 1030)
    .text()
    .catch(() => "");
  if (body.has("page") || !/^(II|MM)|%PDF-/.test(start)) return null;
  body.set("page", "ask");
  return start.startsWith("%PDF-") && file.size > LARGE_PDF_BYTES ? Infinity : null;
}

/** Resolves with the server's JSON, or with the user's choice after a failure: "again" or null. */
function attempt(url, body, display, poll) {
  const request = new XMLHttpRequest();
  let [silence, lastShare] = [null, null];
  return new Promise((resolve, reject) => {
    // The request goes on beside the offer, since a slow line or a busy server may still come through.
    const awaitProgress = (milliseconds, message) => {
      clearTimeout(silence);
      silence = setTimeout(() => display.offer(message, resolve), milliseconds);
    };
    const sending = (share) => {
      display.sending(share);
      awaitProgress(SENDING_SILENCE_MS, _("The upload has stalled. The line may be down."));
    };
    const working = (share) => {
      display.working(share);
      awaitProgress(WORKING_SILENCE_MS, _("No answer yet. The server may still be at work, or the line may be down."));
    };
    const isOpen = () => request.readyState === XMLHttpRequest.OPENED;
    const keepPolling = async () => {
      const share = await poll().catch(() => null);
      if (!isOpen()) return;
      if (share && share !== lastShare) working(share);
      lastShare = share ?? lastShare;
      setTimeout(keepPolling, POLL_MS);
    };
    request.upload.onprogress = ({ loaded, total }) => sending(loaded / total);
    request.upload.onload = () => {
      working();
      if (poll) keepPolling();
    };
    request.onload = request.onerror = () => {
      clearTimeout(silence);
      const { status, response: answer } = request;
      if (status >= 200 && status < 300 && answer) return resolve(answer);
      const message = answer?.detail ?? causeOf(status, body.get("file").size);
      const isFinal = answer?.detail ? status !== 429 && status !== 503 : status === 413;
      if (isFinal) reject(Object.assign(new Error(message), { answer }));
      else display.offer(message, resolve);
    };
    request.open("POST", url);
    request.responseType = "json";
    sending(0);
    request.send(body);
  }).finally(() => {
    clearTimeout(silence);
    request.abort();
  });
}

/** Explains a failure that has no JSON, and so comes from the line or from a proxy. */
function causeOf(status, size) {
  const wayRound = _("The host can avoid that by using the server’s local address, such as http://localhost:8000.");
  const tooLarge = _("A tunnel or proxy limits the size of files: Cloudflare’s takes 100 MB.");
  const tooSlow = _("A tunnel or proxy stopped waiting for the server: Cloudflare’s waits about 100 seconds.");
  const tooMany = _("A tunnel or proxy has too many requests at once: Cloudflare’s quick tunnels take 200.");
  const lost = _("The file did not arrive, or its answer was lost. The line may be down.");
  if (status === 413) return [tooLarge, wayRound, _("Or send a smaller file.")].join(" ");
  if (status === 429) return [tooMany, wayRound, _("Or wait a moment.")].join(" ");
  if (status === 504 || status === 524) {
    return [tooSlow, wayRound, _("The server may still finish, and trying again adds nothing twice.")].join(" ");
  }
  if (status >= 400) return _("The server, or a proxy in front of it, answered with error {status}.", { status });
  return size > CLOUDFLARE_MAX_BYTES ? [lost, tooLarge, wayRound].join(" ") : lost;
}

/** One upload's caption and bar, its question, or its failure with the offer to try again. */
class Display {
  constructor(name, place) {
    this.name = name;
    this.box = create("div", { className: "stack sending" });
    this.caption = create("p", { className: "hint", role: "status" });
    this.bar = create("progress", { ariaLabel: _("Sending {file}", { file: name }) });
    if (place) place.append(this.box);
    else this.moveToToast();
  }

  sending(share) {
    this.showProgress(_("Sending {file}…", { file: this.name }), share);
  }

  working(share) {
    this.showProgress(_("The server is working on {file}…", { file: this.name }), share);
  }

  /** With no `share`, the bar shows only that work goes on. */
  showProgress(text, share) {
    if (!this.bar.parentNode) this.box.replaceChildren(this.caption, this.bar);
    if (this.caption.textContent !== text) this.caption.textContent = text;
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }

  offer(message, choose) {
    const button = (textContent, className, choice) =>
      create("button", { type: "button", textContent, className, onclick: () => choose(choice) });
    const again = button(_("Try again"), "small primary", "again");
    const buttons = create("div", { className: "buttons" });
    buttons.append(again, button(_("Cancel"), "small", null));
    const problem = create("p", { className: "problem", role: "alert" });
    problem.append(create("bdi", { textContent: this.name }), `: ${message}`);
    this.showQuestion(problem, buttons);
  }

  /** Resolves with a page's number, or with null. `pages` is Infinity if they have not been counted. */
  askPage(pages) {
    const [file, counted] = [this.name, Number.isFinite(pages)];
    const question = counted
      ? ngettext("{file} has only {count} page.", "{file} has {count} pages. Which one do you want?", pages, { file })
      : _("Which page of {file} do you want?", { file });
    const number = create("input", { type: "number", min: "1", value: "1", required: true, ariaLabel: _("Page") });
    if (counted) number.max = String(pages);
    const use = create("button", { type: "button", className: "small primary", textContent: _("Use this page") });
    const cancel = create("button", { type: "button", className: "small", textContent: _("Cancel") });
    const row = create("div", { className: "buttons which-page", role: "group", ariaLabel: question });
    row.append(number, use, cancel);
    const opener = document.activeElement;
    this.showQuestion(create("p", { textContent: question }), row);
    number.focus();
    number.select();
    return new Promise((resolve) => {
      use.onclick = () => number.reportValidity() && resolve(String(number.valueAsNumber));
      cancel.onclick = () => resolve(null);
      // The question may be inside another form, which must not take these for its own.
      number.oninput = number.onchange = (event) => event.stopPropagation();
      row.onkeydown = (event) => {
        const button = event.key === "Escape" ? cancel : event.key === "Enter" && event.target === number && use;
        if (!button) return;
        event.preventDefault();
        event.stopPropagation();
        button.click();
      };
    }).finally(() => opener?.focus({ preventScroll: true }));
  }

  showQuestion(text, controls) {
    this.box.replaceChildren(text, controls);
    if (!this.box.offsetParent && byId("toasts")) this.moveToToast();
    controls.scrollIntoView({ block: "nearest" });
  }

  moveToToast() {
    toast([this.box], { key: this.box, kind: "note", actions: [] });
  }

  remove() {
    dismiss(this.box);
    this.box.remove();
  }
}
