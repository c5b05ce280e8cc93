// Tries the form's unsaved values on the server, and shows the sample sheet with the chances, or the mistake.
import { postJson } from "../core/connection.js";
import { all, byId, create, emit, on } from "../core/page.js";
import { openForm, showNotes, showProblem, unsaved } from "./form.js";
import { showNames } from "./names.js";
import { address, morph, oneAtATime } from "./requests.js";

const TYPING_MS = 200;
const RETRY_MS = 1500;
/** The trial values, by their place on the sheet. */
const typed = new Map();
let timer = null;
let shownSheet = null;
let markedId = null;
/** While a formula is half typed the sheet stays as it last was, unless something else has changed it. */
let isSheetStale = true;

function draft() {
  const part = openForm()?.dataset.partId ?? "game";
  return { part, values: unsaved(), opponent: byId("sample-opponent").checked, typed: [...typed.values()] };
}

const tryDraft = oneAtATime(async () => {
  if (!byId("editor")?.offsetParent) return;
  const [sent, form] = [draft(), openForm()];
  const response = await postJson(address("preview"), sent).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!byId("editor")) return;
  if (!answer || response.status === 429 || response.status >= 500) return trySoon(RETRY_MS);
  if (form !== openForm() || JSON.stringify(sent) !== JSON.stringify(draft())) return trySoon();
  if (!response.ok) return form && showProblem(answer.detail);
  if (form) {
    showProblem(answer.problem?.detail, answer.problem?.key);
    showNames(answer.names);
    showNotes(answer.notes);
    if (form.served !== answer.result) byId("part-result").innerHTML = form.served = answer.result;
  }
  if (isSheetStale || !answer.problem) await showSheet(answer.sheet);
  markEdited(sent.part);
});

export function trySoon(delay = TYPING_MS) {
  clearTimeout(timer);
  timer = setTimeout(tryDraft, delay);
}

export function refreshPreview(delay = 0) {
  isSheetStale = true;
  trySoon(delay);
}

/** The page's scripts act on `data-command` and `data-field`, so the sample has neither. */
async function showSheet(html) {
  isSheetStale = false;
  if (html === shownSheet && byId("sample").firstChild) return;
  shownSheet = html;
  const fresh = create("template", { innerHTML: html });
  for (const element of all("[data-command], [data-field]", fresh.content)) {
    const { command, field } = element.dataset;
    element.dataset[field ? "trial" : "sampleOf"] = field ?? command;
    delete element.dataset.command;
    delete element.dataset.field;
  }
  await morph(byId("sample"), fresh.innerHTML);
}

function markEdited(id) {
  const was = document.querySelector("#sample [data-edited]");
  const part = document.querySelector(`#sample .part[data-part="${id}"]`);
  was?.removeAttribute("data-edited");
  part?.setAttribute("data-edited", "");
  if (markedId !== id) part?.scrollIntoView({ block: "nearest" });
  markedId = part && id;
}

function setTrialValue(place, value, delay) {
  const key = JSON.stringify(place);
  typed.delete(key);
  typed.set(key, { ...place, value: value === "" ? null : String(value).slice(0, 200) });
  if (typed.size > Number(byId("editor-preview").dataset.limit)) typed.delete(typed.keys().next().value);
  byId("sample-reset").hidden = false;
  refreshPreview(delay);
}

on("input", "#sample [data-trial]", ({ dataset: { trial, key, part }, value }) => {
  setTrialValue({ field: trial, key, part }, value, TYPING_MS);
});

on("submit", "#sample form", (form, event) => {
  event.preventDefault();
  setTrialValue({ field: JSON.parse(form.dataset.with).field }, event.submitter.getAttribute("value"));
});

on("click", "#sample", (_sample, { target }) => {
  const button = target.closest("button");
  const { meter, by, roll } = JSON.parse(button?.dataset.with ?? "{}");
  if (meter) return setTrialValue({ field: meter }, Number(byId(`field-sample-${meter}`).value) + by);
  if (roll) return emit("editor:open", roll.split("/")[0]);
  if (button || target.closest("input, select, textarea")) return;
  const { part, edits } = target.closest(".part[data-part], [data-edits]")?.dataset ?? {};
  if (part ?? edits) emit("editor:open", part ?? edits);
});

on("change", '#editor [name="sample"]', () => refreshPreview());

on("click", "#sample-reset", (button) => {
  typed.clear();
  byId("sample").replaceChildren();
  byId("editor-preview").focus();
  button.hidden = true;
  refreshPreview();
});
