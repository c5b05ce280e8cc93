// The open form. What is typed in it stays until it is saved or discarded, and only the keys that changed are sent.
import { send } from "../core/connection.js";
import { _, lang } from "../core/i18n.js";
import { all, byId, create, dismiss, emit, setText, toast } from "../core/page.js";
import { arrange } from "./items.js";
import { hideNewer, showNewer } from "./newer.js";
import { fetchHtml } from "./requests.js";
import { differences, valuesIn } from "./values.js";

const FOCUSABLE = "input, select, textarea, button";
const QUESTION = "game-change";

export const openForm = () => document.querySelector(".part-form");

/** The form's values that differ from the game's. */
export function unsaved() {
  const form = openForm();
  return form ? differences(valuesIn(form), form.saved) : {};
}
export const hasUnsaved = () => Object.keys(unsaved()).length > 0;

function groupsAsServed(root) {
  const groups = all("[data-group]", root);
  for (const group of groups) group.served = group.innerHTML;
  return groups;
}

export function showForm(html = byId("editor-form").served) {
  const pane = byId("editor-form");
  pane.innerHTML = pane.served = html;
  pane.scrollTop = 0;
  dismiss(QUESTION);
  const form = openForm();
  if (!form) return;
  groupsAsServed(form);
  arrange(form);
  form.saved = valuesIn(form);
  // The server refuses to save over a key that no longer holds this.
  form.was = JSON.parse(form.dataset.was);
}

/** Takes the groups that have changed on the server, apart from those with something unsaved in them.
 * What is unsaved under the keys of `givenUp` does not count. */
export function updateForm(html, givenUp = {}) {
  const form = openForm();
  const { content } = create("template", { innerHTML: html });
  // Another game can have a part of another kind under the same id.
  if (content.querySelector("form").dataset.partKind !== form.dataset.partKind) return hasUnsaved() || showForm(html);
  byId("editor-form").served = html;
  const fresh = groupsAsServed(content);
  const changes = unsaved();
  const now = JSON.parse(content.querySelector("form").dataset.was);
  for (const [index, group] of all("[data-group]", form).entries()) {
    const keys = Object.keys(valuesIn(group));
    const isGivenUp = keys.some((key) => key in givenUp);
    if (!isGivenUp && keys.some((key) => key in changes)) continue;
    for (const key of keys) form.was[key] = now[key];
    if (!isGivenUp && group.served === fresh[index].served) continue;
    const focused = /** @type {any} */ (document.activeElement);
    const place = all(FOCUSABLE, group).indexOf(focused);
    group.replaceWith(fresh[index]);
    arrange(form);
    Object.assign(form.saved, valuesIn(fresh[index]));
    if (place < 0) continue;
    const controls = all(FOCUSABLE, fresh[index]);
    const control = controls[place] ?? controls.at(-1);
    control.focus({ preventScroll: true });
    if (focused.selectionStart != null && control.selectionStart != null) {
      control.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    }
  }
}

export function showState(text = hasUnsaved() ? _("Not saved yet") : "") {
  byId("part-discard").hidden = !hasUnsaved();
  setText(byId("part-state"), text);
}

const controlsOfForm = () => all("input, select, textarea", openForm());
const boxAt = (key) => controlsOfForm().find(({ path }) => path === key || key.startsWith(`${path}.`));

/** Puts each of the server's notes under the item or the group that has its box. */
export function showNotes(notes) {
  const stale = new Set(all(".box-note", openForm()));
  for (const { key, text, is_warning } of notes) {
    const place = boxAt(key)?.closest(".item-boxes, [data-group]");
    if (!place) continue;
    // A note that stays is not announced again.
    if (stale.delete(all(":scope > .box-note", place).find((note) => note.textContent === text))) continue;
    const className = `box-note ${is_warning ? "problem" : "hint"}`;
    place.append(create("p", { className, textContent: text, role: "status" }));
  }
  for (const note of stale) note.remove();
}

/** `key` is the path of the box that is wrong. Returns that box. */
export function showProblem(detail = "", key = "") {
  const wrong = key ? boxAt(key) : null;
  for (const control of controlsOfForm()) {
    control.ariaInvalid = control === wrong ? "true" : null;
    if (control === wrong) control.setAttribute("aria-describedby", "part-problem");
    else control.removeAttribute("aria-describedby");
  }
  wrong?.closest("details")?.setAttribute("open", "");
  // A box that the form has put away must show if it is the one to mend.
  wrong?.closest("[hidden]")?.removeAttribute("hidden");
  byId("part-problem").hidden = !detail;
  setText(byId("part-problem"), detail);
  return wrong;
}

/** Resolves with whether the game now has what the form had. `confirmed` are values that the GM was asked about. */
export async function save(confirmed = null) {
  const form = openForm();
  await form?.saving;
  if (!form?.isConnected) return true;
  if (!form.reportValidity()) return false;
  const values = unsaved();
  if (!Object.keys(values).length) return true;
  showState(_("Saving…"));
  dismiss(QUESTION);
  const was = Object.fromEntries(Object.keys(values).map((key) => [key, form.was[key] ?? null]));
  const confirm = JSON.stringify(confirmed) === JSON.stringify(values);
  const command = { type: "edit_game", part: form.dataset.partId, values, was, confirm, language: lang };
  form.saving = new Promise((resolve) => send(command, resolve));
  const reply = await form.saving;
  const isSaved = !("refused" in reply);
  if (!form.isConnected) return isSaved;
  if (isSaved) {
    hideNewer();
    Object.assign(form.saved, values);
    Object.assign(form.was, values);
    for (const group of all("[data-group]", form)) {
      if (Object.keys(valuesIn(group)).some((key) => key in values)) group.served = null;
    }
    showState(hasUnsaved() ? undefined : _("Saved"));
  } else {
    showState();
    await explain(form, reply, values);
  }
  return isSaved;
}

async function explain(form, refusal, values) {
  if (refusal.remedy === "confirm") {
    const goAhead = async () => (await save(values)) && emit("editor:changed");
    const actions = /** @type {ToastAction[]} */ ([[_("Go ahead"), goAhead], [_("Cancel")]]);
    return toast(refusal.detail, { key: QUESTION, near: form.querySelector(".form-foot .primary"), actions });
  }
  const { html } = refusal.status === 409 ? await fetchHtml(`form?part=${form.dataset.partId}`) : { html: null };
  if (!form.isConnected) return;
  if (html && showNewer(form, html, values)) byId("editor-form").served = html;
  else showProblem(refusal.detail, refusal.field)?.focus();
}

addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
