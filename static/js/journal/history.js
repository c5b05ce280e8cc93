// A page's history: its times in the reader's own zone, and the buttons that bring text back.
import { newId, postJson } from "../core/connection.js";
import { _, lang } from "../core/i18n.js";
import { all, on, setText, toast } from "../core/page.js";
import { api } from "./rendered.js";

const format = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });

function showTimes() {
  for (const time of all(".page-history time")) {
    const [began, ended] = [time.dataset.began, time.dataset.ended].map((seconds) => Number(seconds) * 1000);
    setText(time, format.formatRange(began, Math.max(began, ended)));
  }
}
document.addEventListener("htmx:after:swap", showTimes);
showTimes();

async function bringBack(button) {
  if (button.ariaBusy) return;
  const { restore, passage } = button.dataset;
  const summary = button.closest("details").firstElementChild;
  button.ariaBusy = "true";
  try {
    const request = { id: newId(), passage: passage ? Number(passage) : null };
    const response = await postJson(`${api}/${restore}`, request, AbortSignal.timeout(30000));
    if (!response.ok) return toast((await response.json()).detail, { near: button });
    // The button is about to go.
    summary.focus({ preventScroll: true });
    toast(passage ? _("The passage is back in the page.") : _("The page is as it was then."), { kind: "note" });
  } catch {
    toast(_("The server is not answering."), { near: button });
  } finally {
    button.ariaBusy = null;
  }
}

on("click", "[data-restore]", (button) => {
  if (button.dataset.passage) return bringBack(button);
  const question = _("Put the whole page back as it was? What was written since will then be in the history only.");
  const actions = /** @type {ToastAction[]} */ ([[_("Put it back"), () => bringBack(button)], [_("Cancel")]]);
  toast(question, { key: "question", kind: "note", near: button, actions });
});
